import Sprouts.Game.Trees
/-!
# Positions with the same game tree

Trees are compared to every finite depth. So a proof for one depth may use, at the depth below, both
what it is proving and all that has been proved before.
-/
namespace Sprouts
open List

def AlikeTo : Nat → Bool → Position → Position → Prop
  | 0, _, _, _ => True
  | k + 1, pen, p, q =>
    (∀ c, Half pen p c → ∃ d, Half pen q d ∧ AlikeTo k (!pen) c d) ∧
    (∀ d, Half pen q d → ∃ c, Half pen p c ∧ AlikeTo k (!pen) d c)

def Alike (pen : Bool) (p q : Position) : Prop := ∀ k, AlikeTo k pen p q

theorem AlikeTo.refl : ∀ {k pen p}, AlikeTo k pen p p
  | 0, _, _ => trivial
  | _ + 1, _, _ => ⟨fun c h => ⟨c, h, refl⟩, fun c h => ⟨c, h, refl⟩⟩

theorem AlikeTo.symm : ∀ {k}, AlikeTo k pen p q → AlikeTo k pen q p
  | 0, _ => trivial
  | _ + 1, h => ⟨h.2, h.1⟩

theorem AlikeTo.trans (a : AlikeTo k pen p q) (b : AlikeTo k pen q r) : AlikeTo k pen p r := by
  induction k generalizing pen p q r with
  | zero => trivial
  | succ k ih =>
    have forth {p q r} (a : AlikeTo (k + 1) pen p q) (b : AlikeTo (k + 1) pen q r) c
        (h : Half pen p c) : ∃ e, Half pen r e ∧ AlikeTo k (!pen) c e :=
      have ⟨d, h, cd⟩ := a.1 c h
      have ⟨e, h, de⟩ := b.1 d h
      ⟨e, h, ih cd de⟩
    exact ⟨forth a b, forth b.symm a.symm⟩

theorem Alike.refl : Alike pen p p := fun _ => .refl
theorem Alike.symm (h : Alike pen p q) : Alike pen q p := fun k => (h k).symm
theorem Alike.trans (a : Alike pen p q) (b : Alike pen q r) : Alike pen p r :=
  fun k => (a k).trans (b k)

theorem Alike.of_perm (h : p ~ q) : Alike false p q := by
  have forth {p q : Position} (h : p ~ q) {k} c : Half false p c →
      ∃ d, Half false q d ∧ AlikeTo k true c d := fun ⟨n, x, u, r, X, rs, o, s⟩ =>
    ⟨c, ⟨n, x, by simpa [Unused, (corners_perm h).mem_iff] using u, r, X, rs,
      h.symm.trans o.perm, s⟩, .refl⟩
  intro k
  cases k with
  | zero => trivial
  | succ k => exact ⟨forth h, forth h.symm⟩

theorem AlikeTo.step (h : AlikeTo (k + 2) false p q) (s : Step p c) :
    ∃ d, Step q d ∧ AlikeTo k false c d :=
  have ⟨_, start, finish⟩ := s
  have ⟨_, start', h⟩ := h.1 _ start
  have ⟨d, finish', h⟩ := h.1 _ finish
  ⟨d, ⟨_, start', finish'⟩, h⟩

theorem AlikeTo.tree_eq (h : AlikeTo (2 * k) false p q) (hp : lives (corners p) < k)
    (hq : lives (corners q) < k) : tree p = tree q := by
  induction k generalizing p q with
  | zero => omega
  | succ k ih =>
    have forth p q (h : AlikeTo (2 * k + 2) false p q) (_ : lives (corners p) < k + 1)
        (_ : lives (corners q) < k + 1) j (child : IsChild j (tree p)) : IsChild j (tree q) := by
      obtain ⟨c, s, rfl⟩ := exists_step child
      obtain ⟨d, t, cd⟩ := h.step s
      have := s.lives_lt
      have := t.lives_lt
      exact ih cd (by omega) (by omega) ▸ t.isChild
    exact same_children (forth p q h hp hq) (forth q p h.symm hq hp)

theorem Alike.tree_eq (h : Alike false p q) : tree p = tree q :=
  (h (2 * (lives (corners p) + lives (corners q) + 1))).tree_eq (by omega) (by omega)

theorem tree_perm (h : p ~ q) : tree p = tree q := (Alike.of_perm h).tree_eq

end Sprouts
