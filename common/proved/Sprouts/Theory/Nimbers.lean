import Sprouts.Game.Trees
/-!
# Nimbers

A nimber is the least number that is not the nimber of a child. In misère play a position with no
move has 1 instead. In both plays a position then loses if it has 0, but only in normal play do
nimbers add.
-/
namespace Sprouts

def LeastMissing (S : Nat → Prop) (m : Nat) : Prop := ¬ S m ∧ ∀ j < m, S j

theorem exists_leastMissing {S : Nat → Prop} (h : ¬ S b) : ∃ m, LeastMissing S m := by
  induction b using Nat.strongRecOn with | _ b ih
  by_cases all : ∀ j < b, S j
  · exact ⟨b, h, all⟩
  · obtain ⟨j, lt, no⟩ : ∃ j, j < b ∧ ¬ S j := by simpa using all
    exact ih j lt no

noncomputable def nimber (misere : Bool) (t : Nat) : Nat :=
  if misere ∧ t = 0 then 1 else
  Classical.epsilon (LeastMissing fun j => ∃ c, ∃ _ : IsChild c t, nimber misere c = j)
decreasing_by exact IsChild.lt ‹_›

noncomputable abbrev nim (misere : Bool) (p : Position) : Nat := nimber misere (tree p)

theorem nimber_spec (playing : ¬ (misere = true ∧ t = 0)) :
    LeastMissing (fun j => ∃ c, ∃ _ : IsChild c t, nimber misere c = j) (nimber misere t) := by
  have bounded n : ∃ bound, ∀ c < n, nimber misere c < bound := by
    induction n with
    | zero => exact ⟨0, nofun⟩
    | succ n ih => obtain ⟨bound, _⟩ := ih; exact ⟨bound + nimber misere n + 1, by grind⟩
  obtain ⟨bound, above⟩ := bounded t
  obtain ⟨least, missing⟩ := exists_leastMissing (b := bound)
    (S := fun j => ∃ c, ∃ _ : IsChild c t, nimber misere c = j)
    fun ⟨c, child, e⟩ => Nat.ne_of_lt (above c child.lt) e
  rw [nimber.eq_1 misere t, if_neg playing]
  exact Classical.epsilon_spec ⟨least, missing⟩

theorem IsChild.nimber_ne (h : IsChild c t) : nimber misere c ≠ nimber misere t := fun e =>
  (nimber_spec fun ended => h.ne_zero ended.2).1 ⟨c, h, e⟩

theorem exists_child (lt : j < nimber misere t) (playing : ¬ (misere = true ∧ t = 0)) :
    ∃ c, IsChild c t ∧ nimber misere c = j :=
  have ⟨c, child, e⟩ := (nimber_spec playing).2 j lt
  ⟨c, child, e⟩

theorem nimber_zero : nimber misere 0 = misere.toNat := by
  cases misere
  · exact Nat.eq_zero_of_not_pos fun lt =>
      have ⟨_, child, _⟩ := exists_child lt (by simp)
      child.ne_zero rfl
  · rw [nimber]; rfl

theorem Step.nim_ne (h : Step p c) : nim misere c ≠ nim misere p := h.isChild.nimber_ne

theorem xor_eq_iff {a b c : Nat} : a ^^^ b = c ↔ a = c ^^^ b := by
  constructor <;> rintro rfl <;> simp [Nat.xor_assoc]

/-- Nim with three heaps: unless they balance, one can be lowered so that they do. -/
theorem xor_trichotomy {a b c : Nat} (h : a ≠ b ^^^ c) :
    b ^^^ c < a ∨ a ^^^ c < b ∨ a ^^^ b < c := by
  have bit (a b : Nat) : (a ^^^ b) % 2 = 1 ↔ ¬ (a % 2 = 1 ↔ b % 2 = 1) := Nat.xor_mod_two_eq_one
  have ab := @Nat.xor_div_two a b
  have ac := @Nat.xor_div_two a c
  have bc := @Nat.xor_div_two b c
  by_cases e : a / 2 = b / 2 ^^^ c / 2
  · have : a / 2 ^^^ c / 2 = b / 2 := xor_eq_iff.2 e
    have : a / 2 ^^^ b / 2 = c / 2 := xor_eq_iff.2 (e.trans (Nat.xor_comm ..))
    have := bit a b; have := bit a c; have := bit b c
    omega
  · have : a / 2 + b / 2 + c / 2 < a + b + c := by
      by_cases z : a = 0 ∧ b = 0 ∧ c = 0
      · simp [z] at h
      · omega
    have := xor_trichotomy e
    omega
termination_by a + b + c

end Sprouts
