-- Written by `proofcheck lean export`. Check it with `lean FILE`; it needs core Lean alone.
--
-- Every number is a `Rat`. Lean gives `x / 0` a value, and `num` drops a denominator, so each
-- theorem also proves that its divisors are not zero and that its integers are integers.

set_option autoImplicit false
set_option linter.unusedVariables false
set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option synthInstance.maxSize 100000
set_option synthInstance.maxHeartbeats 0

namespace Proofcheck

abbrev IsInt (x : Rat) : Prop := x.den = 1
abbrev IsNat (x : Rat) : Prop := IsInt x ∧ 0 ≤ x
abbrev Divides (a b : Rat) : Prop := a.num ∣ b.num

def floor (x : Rat) : Rat := x.floor
def abs (x : Rat) : Rat := if x < 0 then -x else x
def larger (x y : Rat) : Rat := if x < y then y else x
def power (x n : Rat) : Rat := x ^ n.num
def gcd (a b : Rat) : Rat := Int.gcd a.num b.num
def lcm (a b : Rat) : Rat := Int.lcm a.num b.num

/-- The integers from `a` to `b`, with both ends. -/
def range (a b : Rat) : List Rat := (List.range (b.num - a.num + 1).toNat).map fun (i : Nat) => a + i
def sum (a b : Rat) (f : Rat → Rat) : Rat := (range a b).foldr (fun k rest => f k + rest) 0
def product (a b : Rat) (f : Rat → Rat) : Rat := (range a b).foldr (fun k rest => f k * rest) 1

def falling (x k : Rat) : Rat := product 0 (k - 1) fun i => x - i
def factorial (n : Rat) : Rat := falling n n
def binomial (x k : Rat) : Rat := if k < 0 then 0 else falling x k / factorial k
