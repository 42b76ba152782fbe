import Sprouts.Equal.Renaming
/-!
# Moves are local to a region

To show that regions may replace each other in all surroundings, it is enough to look at the half
moves within them.
-/
namespace Sprouts
open List

/-- Lists pair off by `R`. While a curve is being drawn, their heads pair off by `Head` instead. -/
def Lift (Head R : α → α → Prop) (pen : Bool) (l l' : List α) : Prop :=
  if pen then ∃ a t a' t', l = a :: t ∧ l' = a' :: t' ∧ Head a a' ∧ Paired R t t' else Paired R l l'

namespace Lift
variable {Head R : α → α → Prop}

theorem head (h : Head a a') (t : Paired R l l') : Lift Head R true (a :: l) (a' :: l') :=
  ⟨_, _, _, _, rfl, rfl, h, t⟩

theorem symm (s : ∀ a b, Head a b → Head b a) (t : ∀ a b, R a b → R b a)
    (h : Lift Head R pen l l') : Lift Head R pen l' l := by
  cases pen
  · exact Paired.symm t h
  · obtain ⟨_, _, _, _, rfl, rfl, h, p⟩ := h
    exact head (s _ _ h) (p.symm t)

theorem map (f : α → α) (s : ∀ a b, Head a b → Head (f a) (f b)) (t : ∀ a b, R a b → R (f a) (f b))
    (h : Lift Head R pen l l') : Lift Head R pen (l.map f) (l'.map f) := by
  cases pen
  · exact Paired.map f t h
  · obtain ⟨_, _, _, _, rfl, rfl, h, p⟩ := h
    exact head (s _ _ h) (p.map f t)

theorem append (h : Lift Head R pen l l') (g : Paired R k k') :
    Lift Head R pen (l ++ k) (l' ++ k') := by
  cases pen
  · exact Paired.append h g
  · obtain ⟨_, _, _, _, rfl, rfl, h, p⟩ := h
    exact head h (p.append g)

theorem single {R : Bool → α → α → Prop} (h : R pen a a') :
    Lift (R true) (R false) pen [a] [a'] := by
  cases pen
  · exact Paired.cons h .nil
  · exact head h .nil

end Lift

/-- Each half move in a region is answered in a related one. The results are related again,
perhaps after the answer is rewritten to `middle`, which has the same tree. -/
structure Answers (R : Bool → Region → Region → Prop) : Prop where
  symm : ∀ {pen} r r', R pen r r' → R pen r' r
  erase : ∀ x r r', R false r r' → R false (r.map (erase x)) (r'.map (erase x))
  answer : ∀ {n pen r r' x rs}, R pen r r' → Stroke n pen r x rs → ∀ X, Unused n (r :: r' :: X) →
    ∃ x' rs' middle, Stroke n pen r' x' rs' ∧
      Lift (R true) (R false) (!pen) (eraseEverywhere x rs) middle ∧
      Alike (!pen) (middle ++ eraseEverywhere x X) (eraseEverywhere x' (rs' ++ X))

theorem Answers.alike (a : Answers R) (h : Lift (R true) (R false) pen p q) : Alike pen p q := by
  intro k
  induction k generalizing pen p q with
  | zero => trivial
  | succ k ih =>
    have forth {p q} (h : Lift (R true) (R false) pen p q) c (half : Half pen p c) :
        ∃ d, Half pen q d ∧ AlikeTo k (!pen) c d := by
      have u : Unused (fresh p + fresh q) p := unused_of_le (by omega)
      have v : Unused (fresh p + fresh q) q := unused_of_le (by omega)
      generalize fresh p + fresh q = n at u v
      obtain ⟨x, _, ⟨r, X, rs, o, s, rfl⟩, same⟩ := half.with_name u
      obtain ⟨r', X', o', related, others⟩ :
          ∃ r' X', Picks pen q r' X' ∧ R pen r r' ∧ Paired (R false) X X' := by
        cases pen
        · exact Paired.choose h o.perm
        · obtain ⟨_, _, _, _, rfl, rfl, h⟩ := h
          cases (o : _ = _)
          exact ⟨_, _, rfl, h⟩
      obtain ⟨x', rs', middle, s', lift, rewrite⟩ := a.answer related s X' (by
        simp only [Unused, (corners_perm o.perm).mem_iff, (corners_perm o'.perm).mem_iff,
          corners_cons, mem_append] at u v ⊢
        grind)
      refine ⟨_, ⟨n, x', v, r', X', rs', o', s', rfl⟩, (same k).trans (.trans ?_ (rewrite k))⟩
      rw [eraseEverywhere_append]
      exact ih (lift.append (others.map _ (a.erase x)))
    exact ⟨forth h, forth (h.symm a.symm a.symm)⟩

/-- Erases several spots. -/
def eraseAll (E : List Nat) (p : Position) : Position := E.foldl (fun p x => eraseEverywhere x p) p

@[simp] theorem eraseAll_nil : eraseAll [] p = p := rfl
@[simp] theorem eraseAll_cons : eraseAll (x :: E) p = eraseAll E (eraseEverywhere x p) := rfl
theorem eraseAll_append : eraseAll E (p ++ q) = eraseAll E p ++ eraseAll E q := by
  induction E generalizing p q <;> simp_all

/-- Two groups of regions have the same tree in all surroundings, whatever those erase. -/
def Swaps (G H : Position) : Prop := ∀ E X, tree (eraseAll E G ++ X) = tree (eraseAll E H ++ X)

namespace Swaps

theorem refl : Swaps G G := fun _ _ => rfl
theorem symm (h : Swaps G H) : Swaps H G := fun E X => (h E X).symm
theorem trans (a : Swaps G H) (b : Swaps H K) : Swaps G K := fun E X => (a E X).trans (b E X)
theorem beside (h : Swaps G H) (X : Position) : tree (G ++ X) = tree (H ++ X) := h [] X
theorem tree_eq (h : Swaps G H) : tree G = tree H := by simpa using h.beside []
theorem erase (h : Swaps G H) : Swaps (eraseEverywhere x G) (eraseEverywhere x H) :=
  fun E => h (x :: E)

theorem of_closed (R : Position → Position → Prop)
    (closed : ∀ x G H, R G H → R (eraseEverywhere x G) (eraseEverywhere x H))
    (same : ∀ G H X, R G H → tree (G ++ X) = tree (H ++ X)) (h : R G H) : Swaps G H := by
  intro E
  induction E generalizing G H with
  | nil => exact fun X => same _ _ X h
  | cons x E ih => exact ih (closed x _ _ h)

theorem of_perm (h : G ~ H) : Swaps G H :=
  of_closed Perm (fun _ _ _ => eraseEverywhere_perm) (fun _ _ X h => tree_perm (h.append_right X)) h

theorem append (a : Swaps G H) (b : Swaps G' H') : Swaps (G ++ G') (H ++ H') := by
  have left {G H} (a : Swaps G H) K : Swaps (G ++ K) (H ++ K) := fun E X => by
    simpa [eraseAll_append] using a E (eraseAll E K ++ X)
  exact (left a G').trans <| (of_perm perm_append_comm).trans <|
    (left b H).trans (of_perm perm_append_comm)

theorem cons (a : Swaps [r] [r']) (b : Swaps G H) : Swaps (r :: G) (r' :: H) := a.append b

end Swaps

theorem Answers.swaps (a : Answers R) (refl : ∀ r, R false r r) (h : R false r r') :
    Swaps [r] [r'] :=
  .of_closed (Paired (R false)) (fun x _ _ h => h.map _ (a.erase x))
    (fun _ _ X h => (a.alike (pen := false) (h.append (.refl refl X))).tree_eq) (.cons h .nil)

/-- The usual case: the answer touches the same spot, and needs no rewriting. -/
theorem Answers.of_same_spot {R : Bool → Region → Region → Prop}
    (symm : ∀ {pen} r r', R pen r r' → R pen r' r)
    (closed : ∀ x r r', R false r r' → R false (r.map (Sprouts.erase x)) (r'.map (Sprouts.erase x)))
    (answer : ∀ {n pen r r' x rs}, R pen r r' → Stroke n pen r x rs → ∃ rs', Stroke n pen r' x rs' ∧
      Lift (R true) (R false) (!pen) (eraseEverywhere x rs) (eraseEverywhere x rs')) : Answers R :=
  ⟨symm, closed, fun h s _ _ =>
    have ⟨rs', s', lift⟩ := answer h s
    ⟨_, rs', _, s', lift, by rw [eraseEverywhere_append]; exact .refl⟩⟩

end Sprouts
