package exact

import (
	"math"
	"math/cmplx"
)

// Oscillation returns u and du/dt for u″ + 2γu′ + ω²u = 0, released from rest at u = 1.
func Oscillation(omega, gamma, t float64) (u, velocity float64) {
	root := cmplx.Sqrt(complex(gamma*gamma-omega*omega, 0))
	slow, fast := cmplx.Exp((root-complex(gamma, 0))*complex(t, 0)), cmplx.Exp((-root-complex(gamma, 0))*complex(t, 0))
	impulse := t * math.Exp(-gamma*t) // the response to a unit velocity, at critical damping
	if root != 0 {
		impulse = real((slow - fast) / (2 * root))
	}
	return real(slow+fast)/2 + gamma*impulse, -omega * omega * impulse
}
