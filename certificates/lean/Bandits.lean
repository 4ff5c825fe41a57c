/-!
# The tie rule of explore-then-commit

After exploring, the algorithm commits to the least index among the arms with the best score.
One left-to-right scan finds that arm, provided that only a strictly better score displaces the
arm in hand. Arms are numbered from 0 here. Only core Lean is used.
-/

namespace Bandits

/-- Scan arms `0, …, k - 1`, replacing the arm in hand only on a strictly better score. -/
def commit (score : Nat → Rat) (k : Nat) : Nat :=
  (List.range k).foldl (fun best i => if score best < score i then i else best) 0

/-- Scanning one more arm costs one comparison with the arm in hand. -/
theorem commit_succ (score : Nat → Rat) (k : Nat) :
    commit score (k + 1) = if score (commit score k) < score k then k else commit score k := by
  unfold commit
  rw [List.range_succ, List.foldl_append]
  rfl

/-- The scan's invariant: the arm in hand is in range, no arm seen so far beats it, and it
strictly beats every arm before it. -/
theorem commit_invariant (score : Nat → Rat) (k : Nat) :
    commit score k ≤ k - 1 ∧
      (∀ i, i < k → score i ≤ score (commit score k)) ∧
      (∀ i, i < commit score k → score i < score (commit score k)) := by
  induction k with
  | zero => simp [commit]
  | succ k ih =>
    rw [commit_succ]
    split <;> grind

/-- The scan returns the least index among the maximisers of the score. -/
theorem commit_is_least_maximiser (score : Nat → Rat) (k : Nat) (hk : 0 < k) :
    commit score k < k ∧
      (∀ i, i < k → score i ≤ score (commit score k)) ∧
      (∀ j, j < k → (∀ i, i < k → score i ≤ score j) → commit score k ≤ j) := by
  obtain ⟨inRange, maximal, beatsEarlier⟩ := commit_invariant score k
  have isArm : commit score k < k := by omega
  refine ⟨isArm, maximal, fun j _ jMaximal => Nat.le_of_not_lt fun earlier => ?_⟩
  exact Rat.not_le.mpr (beatsEarlier j earlier) (jMaximal _ isArm)

/-- Arms 1 and 2 tie for the best score, and the scan keeps arm 1. -/
example : commit (fun i => [1 / 3, 1 / 2, 2 / 4, 0].getD i 0) 4 = 1 := by decide +kernel

end Bandits
