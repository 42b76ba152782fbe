import Sprouts.Check.Combine
import Sprouts.Check.Part
/-! The checker, and the theorem about it. -/
namespace Sprouts
open List

/-- **If the checker accepts, the claim is true of the game.** -/
theorem check_sound : Sound Part.filter Combiner.filter := by
  intro outputs lines claims wanted parts order accepted claim listed
  have backed : Backed lines := .of_parts fun line m =>
    have ⟨output, own, m⟩ := mem_flatten.1 (order.subset m)
    have ⟨_, _, gives⟩ := parts output own
    ⟨output, m, fun _ k => order.symm.subset (mem_flatten.2 ⟨output, own, k⟩), Part.backed gives⟩
  obtain ⟨-, linked, claimed⟩ :=
    Combiner.linked accepted (Subset.refl _) (by simp [Combiner.filter])
  exact backed.holds linked (claimed claim listed)

def checker : Checker := ⟨Part.filter, Combiner.filter, check_sound⟩

end Sprouts
