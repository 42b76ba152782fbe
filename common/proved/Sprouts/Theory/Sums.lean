import Sprouts.Theory.Moves
import Sprouts.Theory.Nimbers
/-! In normal play, the nimbers of lands combine by exclusive or. -/
namespace Sprouts
open List

def Separate (G X : Position) : Prop := ∀ a ∈ corners G, a ∈ corners X → a < 3

theorem Separate.symm (h : Separate G X) : Separate X G := fun a x g => h a g x

theorem Separate.move (h : Separate G X) (m : Move n G x y c) (g : Spare n G) (s : Spare n X) :
    eraseAll [x, y] X = X ∧ Separate c X := by
  have := m.touched g
  have := m.mem g
  unfold Separate Spare at *
  refine ⟨?_, by grind⟩
  simp only [eraseAll_cons, eraseAll_nil]
  rw [eraseEverywhere_eq_self (x := x) (by grind), eraseEverywhere_eq_self (by grind)]

theorem nim_append (h : Separate G X) : nim false (G ++ X) = nim false G ^^^ nim false X := by
  have g : Spare (fresh G + fresh X) G := spare_of_le (by omega)
  have s : Spare (fresh G + fresh X) X := spare_of_le (by omega)
  generalize fresh G + fresh X = n at g s
  have left x y c (m : Move n G x y c) :
      nim false (c ++ eraseAll [x, y] X) = nim false c ^^^ nim false X := by
    have := (m.step g).lives_lt
    rw [(h.move m g s).1, nim_append (h.move m g s).2]
  have right x y c (m : Move n X x y c) :
      nim false (eraseAll [x, y] G ++ c) = nim false G ^^^ nim false c := by
    have := (m.step s).lives_lt
    rw [(h.symm.move m s g).1, nim_append (h.symm.move m s g).2.symm]
  refine Classical.byContradiction fun ne => ?_
  rcases xor_trichotomy ne with lt | lt | lt <;>
    obtain ⟨_, child, e⟩ := exists_child lt (by simp)
  · obtain ⟨x, y, c, ⟨m, rfl⟩ | ⟨m, rfl⟩⟩ := exists_move_beside child g s
    · have e := (left x y c m).symm.trans e
      exact (m.step g).nim_ne (by simpa [xor_eq_iff, Nat.xor_assoc] using e)
    · have e := (right x y c m).symm.trans e
      rw [Nat.xor_comm, Nat.xor_comm (nim false G)] at e
      exact (m.step s).nim_ne (by simpa [xor_eq_iff, Nat.xor_assoc] using e)
  · obtain ⟨x, y, c, m, rfl⟩ := exists_move child g
    exact (m.isChild_left g s).nimber_ne ((left x y c m).trans (xor_eq_iff.2 e))
  · obtain ⟨x, y, c, m, rfl⟩ := exists_move child s
    exact (m.isChild_right g s).nimber_ne
      ((right x y c m).trans ((Nat.xor_comm ..).trans (xor_eq_iff.2 e)))
termination_by lives (corners G) + lives (corners X)

end Sprouts
