package notes

import "strings"

// symbols holds what TeX's names stand for.
var symbols = pairs(`
	alpha α  beta β  gamma γ  delta δ  epsilon ε  varepsilon ε  zeta ζ  eta η  theta θ  vartheta ϑ  iota ι  kappa κ
	lambda λ  mu μ  nu ν  xi ξ  pi π  rho ρ  sigma σ  tau τ  upsilon υ  phi φ  varphi φ  chi χ  psi ψ  omega ω
	Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π  Sigma Σ  Phi Φ  Psi Ψ  Omega Ω
	cdot ·  times ×  pm ±  mp ∓  approx ≈  ne ≠  neq ≠  le ≤  leq ≤  ge ≥  geq ≥  ll ≪  gg ≫  propto ∝  sim ∼  equiv ≡
	to →  rightarrow →  infty ∞  partial ∂  nabla ∇  int ∫  oint ∮  sum Σ  prod Π  circ ∘  degree °  hbar ħ  ell ℓ
	perp ⊥  parallel ∥  langle ⟨  rangle ⟩  ldots …  dots …  cdots …  prime ′`)

func pairs(text string) map[string]string {
	words := strings.Fields(text)
	table := map[string]string{}
	for k := 0; k < len(words); k += 2 {
		table[words[k]] = words[k+1]
	}
	return table
}

// symbolOf returns what a token is shown as. A name that is not known stays as it was typed.
func symbolOf(token string) string {
	name, isCommand := strings.CutPrefix(token, `\`)
	switch {
	case token == "-":
		return "−"
	case token == "*":
		return "·"
	case !isCommand || name == "":
		return token
	case symbols[name] != "":
		return symbols[name]
	case among(",;: ", name) || name == "quad":
		return " "
	case function.MatchString(name) || among("_^{}|%$&#", name):
		return name
	}
	return token
}
