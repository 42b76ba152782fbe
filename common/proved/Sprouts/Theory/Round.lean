import Sprouts.Theory.Ending
import Sprouts.Theory.Groups
/-! One round of the matching game proves a lemma, given lemmas about what the round leaves. -/
namespace Sprouts
open List

/-- These are moves of `G`, and no other move leaves a tree that none of them does. -/
def Complete (n : Nat) (G : Position) (list : List Child) : Prop :=
  (∀ c ∈ list, Move n G c.x c.y c.result) ∧ ∀ x y result, Move n G x y result → ∃ c ∈ list,
    ∀ X, Spare n X → tree (c.result ++ eraseAll [c.x, c.y] X) = tree (result ++ eraseAll [x, y] X)

/-- The new names from `n` on are no connectors, and are above all names of `G`. -/
def Above (n : Nat) (G : Position) : Prop := 16 ≤ n ∧ Below n G

theorem above_of_le (a : 16 ≤ n) (b : fresh G ≤ n) : Above n G := ⟨a, (fresh_spec G).2.mono b⟩

theorem Above.spare (h : Above n G) : Spare n G := by grind [Above, Spare, Below]

def Legal (G : Position) (c : Child) : Prop := ∃ n, Above n G ∧ Move n G c.x c.y c.result

/-- The connectors that a move uses, in order, with `0` for an end that is none. -/
def Child.label (c : Child) : List Nat :=
  let x := if 3 ≤ c.x ∧ c.x < 16 then c.x else 0
  let y := if 3 ≤ c.y ∧ c.y < 16 then c.y else 0
  if x ≤ y then [x, y] else [y, x]

abbrev Child.Free (c : Child) : Prop := c.label = [0, 0]

theorem Child.Free.erase {c : Child} (h : c.Free) : eraseAll c.label X = X := by
  simp [show c.label = _ from h, eraseEverywhere_eq_self]

theorem Child.label_lt (c : Child) : ∀ e ∈ c.label, e < 16 := by grind [label]

theorem Child.erase_label (c : Child) (h : ∀ a ∈ corners p, a = c.x ∨ a = c.y → a < 16) :
    eraseAll c.label p = eraseAll [c.x, c.y] p := by
  have one z (q : Position) (_ : z ∈ corners q → z < 16) :
      eraseEverywhere (if 3 ≤ z ∧ z < 16 then z else 0) q = eraseEverywhere z q := by
    split
    · rfl
    · rw [eraseEverywhere_eq_self (by omega), eraseEverywhere_eq_self (by grind)]
  have order x y : eraseAll (if x ≤ y then [x, y] else [y, x]) p = eraseAll [x, y] p := by
    split
    · rfl
    · exact eraseEverywhere_comm
  simp only [label, order, eraseAll_cons, eraseAll_nil]
  rw [one c.x p (by grind), one c.y _ (by simp; grind)]

theorem shift_eraseAll (h : ∀ e ∈ E, e < 16) :
    rename (shift N) (eraseAll E X) = eraseAll E (rename (shift N) X) := by
  induction E generalizing X with
  | nil => rfl
  | cons x E ih =>
    obtain ⟨_, h⟩ := forall_mem_cons.1 h
    rw [eraseAll_cons, ih h, rename_eraseEverywhere (y := x) (by grind [shift]), eraseAll_cons]

section
variable {n : Nat} {G X : Position} {c : Child}

/-- The surroundings, with their own names beyond all that a move of the group can make. -/
def beyond (n : Nat) (X : Position) : Position := rename (shift (n + 3)) X

theorem mem_beyond (m : a ∈ corners (beyond n X)) : a < 16 ∨ n + 3 ≤ a := by
  simp only [beyond, corners_rename] at m; grind [shift]

theorem Above.spare_beyond (h : Above n G) : Spare n (beyond n X) := by
  grind [Above, Spare, → mem_beyond]

theorem Above.treeIn_eq (h : Above n G) : treeIn G X = tree (G ++ beyond n X) :=
  (h.2.mono (by omega)).treeIn_eq

theorem treeIn_own_move (h : Above n G) (m : Move n G c.x c.y c.result) :
    treeIn c.result (eraseAll c.label X) = tree (c.result ++ eraseAll [c.x, c.y] (beyond n X)) := by
  have := m.mem h.spare
  have := m.touched h.spare
  obtain ⟨_, below⟩ := h
  unfold Below at below
  rw [Below.treeIn_eq (N := n + 3) (by unfold Below; grind), shift_eraseAll c.label_lt, ← beyond,
    c.erase_label (by grind [→ mem_beyond])]

theorem treeIn_outer_move (h : Above n G) (m : Move n (beyond n X) c.x c.y c.result) :
    treeIn (eraseAll c.label G) c.result = tree (eraseAll [c.x, c.y] G ++ c.result) := by
  have := m.mem h.spare_beyond
  have := m.touched h.spare_beyond
  obtain ⟨_, below⟩ := h
  unfold Below at below
  rw [treeIn_of_apart (by unfold Apart; grind [→ mem_of_eraseAll, → mem_beyond]),
    c.erase_label (by grind [→ mem_beyond])]

theorem Legal.nimIn_ne (legal : Legal G c) :
    nimIn misere c.result (eraseAll c.label X) ≠ nimIn misere G X := by
  obtain ⟨n, h, m⟩ := legal
  rw [nimIn, nimIn, treeIn_own_move h m, h.treeIn_eq]
  exact (m.isChild_left h.spare h.spare_beyond).nimber_ne

end

variable (misere : Bool) in
/-- How a move of one side is met: in the other side `H`, by a second move, or in the heap. -/
inductive Answered (H : Position) (k : Nat) (c : Child) : Prop
  | across : Legal H d → d.label = c.label → Matches misere c.result d.result k → Answered H k c
  | again : c.Free → Matches misere c.result K j → Legal K d → d.Free →
      Matches misere d.result H (k ^^^ j) → Answered H k c
  | heap : c.Free → j < k → Matches misere c.result H j → Answered H k c

theorem Answered.nimIn_ne (h : Answered misere H k c) :
    nimIn misere c.result (eraseAll c.label X) ≠ nimIn misere H X ^^^ k := by
  intro e
  cases h with
  | across legal same m =>
    rw [m.eq, ← same, xor_eq_iff] at e
    exact legal.nimIn_ne (by simpa [Nat.xor_assoc] using e)
  | again free m legal free' m' =>
    rw [free.erase, m.eq, xor_eq_iff, Nat.xor_assoc, ← m'.eq] at e
    exact legal.nimIn_ne (X := X) (by rw [free'.erase, e])
  | heap free lt m =>
    rw [free.erase, m.eq, Nat.xor_comm, Nat.xor_comm _ k, xor_eq_iff] at e
    simp [Nat.xor_assoc] at e; omega

/-- Every move of `G` is answered. If it has none, it wins in misère play, and so must `H`. -/
def AllAnswered (misere : Bool) (n : Nat) (G H : Position) (k : Nat) : Prop :=
  ∃ list, Complete n G list ∧ (∀ c ∈ list, Answered misere H k c) ∧
    (misere ∧ list = [] → nim misere H ≠ k)

structure Round (misere : Bool) (n : Nat) (G H : Position) (k : Nat) : Prop where
  erased : ∀ e < 16, 3 ≤ e → e ∈ corners G ∨ e ∈ corners H →
    Matches misere (eraseEverywhere e G) (eraseEverywhere e H) k
  left : Above n G ∧ AllAnswered misere n G H k
  right : Above n H ∧ AllAnswered misere n H G k
  heaps : ∀ j < k, ∃ c, Legal G c ∧ c.Free ∧ Matches misere c.result H j

theorem Round.erasing (round : Round misere n G H k) (h : ∀ e ∈ E, e < 16)
    (whole : nimIn misere G X = nimIn misere H X ^^^ k) :
    nimIn misere (eraseAll E G) X = nimIn misere (eraseAll E H) X ^^^ k := by
  induction E with
  | nil => exact whole
  | cons e E ih =>
    obtain ⟨lt, h⟩ := forall_mem_cons.1 h
    by_cases used : 3 ≤ e ∧ (e ∈ corners G ∨ e ∈ corners H)
    · exact round.erased e lt used.1 used.2 E X h
    · rw [eraseAll_cons, eraseAll_cons, eraseEverywhere_eq_self (by grind),
        eraseEverywhere_eq_self (by grind)]
      exact ih h

theorem Complete.nil_iff (h : Complete n G list) (spare : Spare n G) : list = [] ↔ tree G = 0 := by
  refine ⟨fun none => Classical.byContradiction fun playing => ?_, fun ended => ?_⟩
  · obtain ⟨_, child⟩ := exists_isChild playing
    obtain ⟨x, y, c, m, -⟩ := exists_move child spare
    simpa [none] using h.2 x y c m
  · exact eq_nil_iff_forall_not_mem.2 fun c m => ((h.1 c m).step spare).isChild.ne_zero ended

/-- No move beside `G` reaches the nimber that `H` has with the heap. -/
theorem not_lt_of_answered (g : Above n G) (h : Above n H) (all : AllAnswered misere n G H k)
    (outer : ∀ c : Child, lives (corners c.result) < lives (corners X) →
      nimIn misere (eraseAll c.label G) c.result =
        nimIn misere (eraseAll c.label H) c.result ^^^ k) :
    ¬ nimIn misere H X ^^^ k < nimIn misere G X := by
  obtain ⟨list, complete, answered, ending⟩ := all
  intro lt
  obtain ⟨_, child, e⟩ := exists_child lt fun ⟨play, ended⟩ => by
    obtain ⟨own, others⟩ := ended_of_append (g.treeIn_eq ▸ ended)
    have alone : treeIn H X = tree H := by
      simpa [h.treeIn_eq] using (Swaps.refl.append (.of_ended others)).tree_eq
    rw [nimIn, nimIn, ended, alone, nimber_zero, show misere.toNat = 1 by simp [play],
      Nat.lt_one_iff, xor_eq_iff, Nat.zero_xor] at lt
    exact ending ⟨play, (complete.nil_iff g.spare).2 own⟩ lt
  rw [g.treeIn_eq] at child
  obtain ⟨x, y, result, ⟨m, rfl⟩ | ⟨m, rfl⟩⟩ := exists_move_beside child g.spare g.spare_beyond
  · obtain ⟨c, listed, same⟩ := complete.2 x y result m
    exact (answered c listed).nimIn_ne (X := X)
      (by rw [nimIn, treeIn_own_move g (complete.1 c listed), same _ g.spare_beyond, e])
  · have fewer := (m.step g.spare_beyond).lives_lt
    rw [beyond, corners_rename, lives_map (by grind [shift]) (by grind [shift])] at fewer
    have := outer ⟨x, y, result⟩ fewer
    rw [nimIn, treeIn_outer_move g m, e, nimIn, nimIn, treeIn_outer_move h m, h.treeIn_eq,
      xor_eq_iff] at this
    exact (m.isChild_right h.spare h.spare_beyond).nimber_ne
      (by simpa [Nat.xor_assoc] using this.symm)

theorem Round.nimIn_eq (round : Round misere n G H k) (X : Position) :
    nimIn misere G X = nimIn misere H X ^^^ k := by
  have outer (c : Child) (_ : lives (corners c.result) < lives (corners X)) :=
    round.erasing c.label_lt (round.nimIn_eq c.result)
  have ⟨g, left⟩ := round.left
  have ⟨h, right⟩ := round.right
  refine Classical.byContradiction fun ne => ?_
  rcases xor_trichotomy ne with lt | lt | lt
  · exact not_lt_of_answered g h left outer lt
  · exact not_lt_of_answered h g right (fun c l => xor_eq_iff.1 (outer c l).symm) lt
  · obtain ⟨c, legal, free, m⟩ := round.heaps _ lt
    refine legal.nimIn_ne (X := X) (misere := misere) ?_
    rw [free.erase, m.eq, Nat.xor_comm]; simp [Nat.xor_assoc]
termination_by lives (corners X)

/-- **The matching theorem**, in both plays. -/
theorem Round.matches (round : Round misere n G H k) : Matches misere G H k :=
  fun _ X h => round.erasing h (round.nimIn_eq X)

end Sprouts
