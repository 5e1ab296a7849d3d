// What the speed of a device is measured with.

// Each item does eight operations a round, in chains that do not wait for each other.
#define CHURN(name, type)                                               \
    KERNEL name(global float *out, int rounds) {                        \
        VECTOR(type, 4) x = (VECTOR(type, 4))(0, 1, 2, 3) + (type)ITEM; \
        const type factor = (type)1 / rounds;                           \
        for (int k = 0; k < rounds; k++) {                              \
            x = x * factor + factor;                                    \
        }                                                               \
        out[PLACE] = (x.x + x.y) + (x.z + x.w);                         \
    }

CHURN(churn_float32, float)
#if FLOAT64
CHURN(churn_float64, double)
#endif

KERNEL copy(global float4 *to, global const float4 *from) { to[PLACE] = from[PLACE]; }
