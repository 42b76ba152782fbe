import Sprouts.Game.Strokes
/-!
# Game trees

A tree is the set of its children's trees. It is written as the number whose bits are those. All
that either play makes of a position depends on its tree alone.
-/
namespace Sprouts

def IsChild (child parent : Nat) : Prop := parent.testBit child = true

theorem IsChild.lt (h : IsChild c t) : c < t :=
  Nat.lt_of_lt_of_le Nat.lt_two_pow_self (Nat.ge_two_pow_of_testBit h)

theorem IsChild.ne_zero (h : IsChild c t) : t ≠ 0 := Nat.ne_zero_of_lt h.lt

theorem IsChild.of_eq (h : IsChild c t) (e : c = d) : IsChild d t := e ▸ h

theorem exists_isChild (h : t ≠ 0) : ∃ c, IsChild c t := Nat.exists_testBit_of_ne_zero h

theorem same_children (forth : ∀ c, IsChild c s → IsChild c t)
    (back : ∀ c, IsChild c t → IsChild c s) : s = t :=
  Nat.eq_of_testBit_eq fun c => Bool.eq_iff_iff.2 ⟨forth c, back c⟩

open Classical in
/-- The tree whose children are those of `S` below a bound. -/
noncomputable def treeOfSet (S : Nat → Prop) : Nat → Nat
  | 0 => 0
  | n + 1 => treeOfSet S n ||| if S n then 2 ^ n else 0

theorem isChild_treeOfSet : IsChild c (treeOfSet S n) ↔ c < n ∧ S c := by
  unfold IsChild
  induction n with
  | zero => simp [treeOfSet]
  | succ n ih => unfold treeOfSet; split <;> simp [ih, Nat.testBit_two_pow] <;> grind

def tower : Nat → Nat
  | 0 => 0
  | k + 1 => 2 ^ tower k

theorem tower_mono (le : j ≤ k) : tower j ≤ tower k := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (Nat.le_of_lt Nat.lt_two_pow_self)

noncomputable def tree (p : Position) : Nat :=
  treeOfSet (fun t => ∃ c, ∃ _ : Step p c, tree c = t) (tower (lives (corners p)))
termination_by lives (corners p)
decreasing_by exact Step.lives_lt ‹_›

theorem tree_lt (p : Position) : tree p < tower (lives (corners p) + 1) := by
  refine Nat.lt_pow_two_of_testBit _ fun c large => Bool.eq_false_iff.2 fun child => ?_
  rw [tree] at child
  exact Nat.not_lt.2 large (isChild_treeOfSet.1 child).1

theorem Step.isChild (h : Step p c) : IsChild (tree c) (tree p) := by
  rw [tree.eq_1 p]
  exact isChild_treeOfSet.2 ⟨Nat.lt_of_lt_of_le (tree_lt c) (tower_mono h.lives_lt), c, h, rfl⟩

theorem exists_step (h : IsChild t (tree p)) : ∃ c, Step p c ∧ tree c = t := by
  rw [tree] at h
  have ⟨c, s, e⟩ := (isChild_treeOfSet.1 h).2
  exact ⟨c, s, e⟩

theorem tree_of_no_corners (h : corners p = []) : tree p = 0 := by
  simpa [h, lives, tower] using tree_lt p

end Sprouts
