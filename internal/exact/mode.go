package exact

import (
	"math"
	"math/cmplx"
)

// Oscillation returns u and du/dt for u″ + 2γu′ + ω²u = 0, released from rest at u = 1.
func Oscillation(omega, gamma, t float64) (u, velocity float64) {
	root := cmplx.Sqrt(complex(gamma*gamma-omega*omega, 0))
	solution := func(root complex128) complex128 { return cmplx.Exp((root - complex(gamma, 0)) * complex(t, 0)) }
	slow := solution(root)
	fast := solution(-root)
	impulse := t * math.Exp(-gamma*t) // the response to a unit velocity, at critical damping
	if root != 0 {
		impulse = real((slow - fast) / (2 * root))
	}
	u = real(slow+fast)/2 + gamma*impulse
	velocity = -omega * omega * impulse
	return u, velocity
}
