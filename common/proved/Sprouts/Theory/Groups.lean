import Sprouts.Theory.Moves
import Sprouts.Theory.Nimbers
/-!
# What a lemma says

The names below 16 are connectors, which a group shares with its surroundings. All other names are
its own, so those of the surroundings are first moved out of their way.
-/
namespace Sprouts
open List

def shift (N a : Nat) : Nat := if a < 16 then a else a + N

/-- The tree of a group in some surroundings. -/
noncomputable def treeIn (G X : Position) : Nat := tree (G ++ rename (shift (fresh G)) X)

noncomputable abbrev nimIn (misere : Bool) (G X : Position) : Nat := nimber misere (treeIn G X)

/-- In all surroundings, and with any connectors erased, `G` is worth `H` beside a heap. -/
def Matches (misere : Bool) (G H : Position) (heap : Nat) : Prop :=
  ∀ E X, (∀ e ∈ E, e < 16) →
    nimIn misere (eraseAll E G) X = nimIn misere (eraseAll E H) X ^^^ heap

/-- Only connectors are shared. -/
def Apart (G X : Position) : Prop := ∀ a ∈ corners G, a ∈ corners X → a < 16

theorem tree_shift (apart : Apart G X) (below : Below N G) :
    tree (G ++ rename (shift N) X) = tree (G ++ X) := by
  let f (a : Nat) := if a ∈ corners G then a else shift N a
  rw [← tree_rename (f := f) (p := G ++ X)
    (.of_injective (by grind [shift]) (by grind [shift, Below])),
    rename_append, rename_eq_self (p := G) (by grind), rename_congr (g := f)]
  grind [Apart, shift]

theorem treeIn_of_apart (apart : Apart G X) : treeIn G X = tree (G ++ X) :=
  tree_shift apart (fresh_spec G).2

theorem Below.apart (below : Below N G) : Apart G (rename (shift N) X) := by
  simp only [Apart, corners_rename]; grind [shift, Below]

theorem Below.treeIn_eq (below : Below N G) : treeIn G X = tree (G ++ rename (shift N) X) := by
  have own := (fresh_spec G).2
  rw [treeIn, ← tree_shift own.apart below, ← tree_shift (X := rename (shift N) X) below.apart own,
    rename_rename, rename_rename]
  congr 3; grind [shift]

theorem Below.mono (h : Below n p) (le : n ≤ m) : Below m p :=
  fun a k => Nat.lt_of_lt_of_le (h a k) le

theorem mem_of_eraseAll (h : a ∈ corners (eraseAll E p)) : a ∈ corners p := by
  induction E generalizing p with
  | nil => exact h
  | cons x E ih => have := ih h; simp_all

theorem Below.eraseAll (h : Below n p) : Below n (eraseAll E p) :=
  fun a k => h a (mem_of_eraseAll k)

namespace Matches

theorem refl : Matches misere G G 0 := fun _ _ _ => (Nat.xor_zero _).symm

theorem symm (h : Matches misere G H k) : Matches misere H G k := fun E X e =>
  xor_eq_iff.1 (h E X e).symm

theorem trans (a : Matches misere G H j) (b : Matches misere H K k) :
    Matches misere G K (j ^^^ k) := fun E X e => by
  rw [a E X e, b E X e, Nat.xor_assoc, Nat.xor_comm k]

theorem eq (h : Matches misere G H k) (X : Position) :
    nimIn misere G X = nimIn misere H X ^^^ k := h [] X (by simp)

/-- **A lemma may be applied** wherever its sides share only connectors with the rest. -/
theorem apply (h : Matches misere G H k) (g : Apart G X) (a : Apart H X) :
    nim misere (G ++ X) = nim misere (H ++ X) ^^^ k := by
  rw [nim, nim, ← treeIn_of_apart g, ← treeIn_of_apart a]; exact h.eq X

theorem of_swaps (h : Swaps G H) : Matches misere G H 0 := fun E X _ => by
  rw [nimIn, nimIn, ((fresh_spec G).2.mono (Nat.le_add_right _ (fresh H))).eraseAll.treeIn_eq,
    ((fresh_spec H).2.mono (Nat.le_add_left _ (fresh G))).eraseAll.treeIn_eq, h, Nat.xor_zero]

end Matches

/-- A renaming that keeps connectors, and makes no new ones. -/
def KeepsBelow (limit : Nat) (f : Nat → Nat) : Prop :=
  ∀ a, (a < limit → f a = a) ∧ (limit ≤ a → f a = 2 ∨ limit ≤ f a)

theorem treeIn_rename (faithful : Faithful f (corners G)) (keeps : KeepsBelow 16 f) :
    treeIn G X = treeIn (rename f G) X := by
  obtain ⟨N, _, g, h⟩ : ∃ N, 16 ≤ N ∧ Below N G ∧ Below N (rename f G) :=
    ⟨16 + fresh G + fresh (rename f G), by omega, (fresh_spec _).2.mono (by omega),
      (fresh_spec _).2.mono (by omega)⟩
  rw [g.treeIn_eq, h.treeIn_eq]
  have far : ∀ a ∈ corners (rename (shift N) X), a < 16 ∨ N ≤ a := by
    simp only [corners_rename]; grind [shift]
  generalize rename (shift N) X = Y at far
  simp only [Below, corners_rename, forall_mem_map] at g h
  let f' (a : Nat) := if a < N then f a else a
  rw [← tree_rename (f := f') (p := G ++ Y), rename_append, rename_congr (g := f) (by grind),
    rename_eq_self (p := Y) (fun a m => by have := keeps a; grind)]
  refine ⟨fun a => by have := faithful.1 a; grind, fun a m _ => ?_⟩
  have := faithful.2 a; have := keeps a; have := far a
  rw [corners_append] at m ⊢
  refine ⟨fun _ => ?_, fun b k => by have := keeps b; have := far b; grind⟩
  have : count a (corners Y) = 0 := count_eq_zero.2 (by grind)
  rw [count_append]; grind

theorem Faithful.erase (h : Faithful f l) : Faithful f (erase x l) := by
  refine ⟨h.1, fun a m name => ?_⟩
  have ⟨once, injective⟩ := h.2 a (mem_erase.1 m).1 name
  exact ⟨fun e => Nat.le_trans (filter_sublist.count_le a) (once e),
    fun b k => injective b (mem_erase.1 k).1⟩

theorem Matches.of_rename (faithful : Faithful f (corners G)) (keeps : KeepsBelow 16 f) :
    Matches misere G (rename f G) 0 := by
  intro E X connectors
  induction E generalizing G with
  | nil => simpa using congrArg (nimber misere) (treeIn_rename faithful keeps)
  | cons x E ih =>
    obtain ⟨_, connectors⟩ := forall_mem_cons.1 connectors
    rw [eraseAll_cons, eraseAll_cons,
      ← rename_eraseEverywhere (x := x) fun a _ => by have := keeps a; grind]
    exact ih (by simpa using faithful.erase) connectors

end Sprouts
