import Sprouts.Check.Quick
import Sprouts.Equal.Empty
import Sprouts.Equal.Small
import Sprouts.Equal.Spelling
import Sprouts.Equal.TwoTwos
import Sprouts.Theory.Groups
/-! The basic simplifications, in the layout that hints count in. -/
namespace Sprouts
open List

/-- One boundary may replace another in any region. -/
def Replaces (b b' : Boundary) : Prop := ∀ rest, Swaps [b :: rest] [b' :: rest]

theorem Replaces.trans (f : Replaces a b) (g : Replaces b c) : Replaces a c :=
  fun r => (f r).trans (g r)

theorem Replaces.turn : Replaces (u ++ v) (v ++ u) := fun r =>
  .of_turned (back := false) (.cons ⟨u, v, rfl, rfl⟩ (.refl Turned.refl r))

theorem Replaces.of_doubled (h : Doubled b b') : Replaces b b' := fun r =>
  .of_doubled (.cons h (.refl .refl r))

theorem Swaps.of_replaces (h : ∀ b, Replaces b (f b)) (r : Region) : Swaps [r] [r.map f] := by
  suffices ∀ done, Swaps [r ++ done] [r.map f ++ done] by simpa using this []
  induction r with
  | nil => exact fun _ => .refl
  | cons b r ih =>
    exact fun done => (h b _).trans <| (of_order perm_middle.symm).trans <|
      (ih (f b :: done)).trans (of_order perm_middle)

def merge : Boundary → Boundary
  | a :: b :: t => if a = b ∧ 3 ≤ a then a :: merge t else a :: merge (b :: t)
  | b => b

theorem merge_doubled (b : Boundary) : Doubled b (merge b) := by
  fun_induction merge b with
  | case1 a b t h ih =>
    obtain ⟨rfl, name⟩ := h
    exact (Doubled.merge name).append ih
  | case2 a b t _ ih => exact (Doubled.refl [a]).append ih
  | case3 => exact .refl _

/-- The same across the end of a boundary. -/
def unwrap : Boundary → Boundary
  | b@(a :: t) => if 3 ≤ a ∧ t.getLast? = some a then a :: t.dropLast else b
  | [] => []

theorem unwrap_replaces (b : Boundary) : Replaces b (unwrap b) := by
  cases b with
  | nil => exact fun _ => .refl
  | cons a t =>
    simp only [unwrap]; split
    · obtain ⟨name, last⟩ := ‹_ ∧ _›
      obtain ⟨t, rfl⟩ := getLast?_eq_some_iff.1 last
      rw [dropLast_concat]
      exact (Replaces.turn (u := a :: t) (v := [a])).trans
        (.of_doubled ((Doubled.merge name).append (.refl t)))
    · exact fun _ => .refl

def oneOfTwos : Boundary → Boundary
  | [2, 2] => [1]
  | b => b

def isUntouched : Boundary → Bool
  | [0] => true
  | _ => false

/-- The names among some corners, once each. -/
def names : List Nat → List Nat
  | [] => []
  | x :: t => if x < 3 || has x t then names t else x :: names t

theorem mem_names : a ∈ names l ↔ a ∈ l ∧ 3 ≤ a := by induction l <;> grind [names, has_iff]

theorem lives_names (plain : ∀ a ∈ extra, a < 3) :
    lives (names l ++ extra) = (names l).length + lives extra ∧ (names l).length ≤ lives l := by
  induction l with
  | nil => simp [names]
  | cons x t ih => unfold names; split <;> grind [lives, mem_names, has_iff]

/-- A region with two or three lives: its names, and then `1`, `2` or `12`. -/
def small (l : List Nat) (count : Nat) : Boundary :=
  let named := names l
  named ++ match count - named.length with | 0 => [] | 1 => [2] | 2 => [1] | _ => [1, 2]

theorem small_agrees (few : lives l ≤ 3) : Agree (fun _ => True) l (small l (lives l)) := by
  have := (lives_names (l := l) (extra := []) (by simp)).2
  simp only [small]
  split <;> refine ⟨?_, by simp [mem_names]; grind⟩ <;> rw [(lives_names (by simp)).1] <;>
    simp [lives] <;> grind

/-- Twice the lives, if every name is met twice. Only the speed rests on it, and on `isSmall`. -/
def bulk (r : Region) : Nat :=
  r.foldl (fun sum b => b.foldl (fun sum a => sum + if a < 3 then 6 - 2 * a else 1) sum) 0

/-- Whether a region is what `small` makes of it. -/
def isSmall : Region → Bool
  | [[a]] => a == 1
  | [[a, b]] => (a == 1 && b == 2) || (3 ≤ a && 1 ≤ b && a != b)
  | [[a, b, c]] => 3 ≤ a && 3 ≤ b && 2 ≤ c && a != b && a != c && b != c
  | _ => false

/-- Simplifies a region by itself. `large` does it for one with more than three lives. -/
@[inline] def tidy (large : Region → Region) (r : Region) : Option Region :=
  if isSmall r then some r else
  if bulk r > 6 then some (large r) else
  let l := flat r
  let count := countLives l
  if count < 2 then none else if count ≤ 3 then some [small l count] else some (large r)

@[specialize] def tidyAll (large : Region → Region) : Position → Position
  | [] => []
  | r :: p => match tidy large r with
    | none => tidyAll large p
    | some r => r :: tidyAll large p

theorem swaps_tidy (h : ∀ r, Swaps [r] [large r]) (p : Position) : Swaps p (tidyAll large p) := by
  induction p with
  | nil => exact .refl
  | cons r p ih =>
    have one : Swaps [r] (tidy large r).toList := by
      simp only [tidy, flat_eq, countLives_eq]
      split
      · exact .refl
      split
      · exact h r
      split
      · exact .of_dead (by simpa)
      split
      · exact .of_small ‹_› (by simpa using small_agrees ‹_›)
      · exact h r
    have := one.append ih
    cases e : tidy large r <;> simpa [tidyAll, e] using this

/-- Whether a name follows itself, in a boundary that begins with `first`. -/
def repeats (first : Nat) : Boundary → Bool
  | a :: t@(b :: _) => (a == b && 3 ≤ a) || repeats first t
  | [a] => a == first && 3 ≤ a
  | [] => false

def mergeAll (r : Region) : Region :=
  let needed (b : Boundary) := b matches _ :: _ :: _ && repeats (b.headD 0) b
  if r.any needed then r.map fun b => if needed b then merge (unwrap b) else b else r

theorem swaps_mergeAll (r : Region) : Swaps [r] [mergeAll r] := by
  unfold mergeAll; extract_lets needed; split
  · refine .of_replaces (fun b => ?_) r
    split
    · exact (unwrap_replaces b).trans (.of_doubled (merge_doubled _))
    · exact fun _ => .refl
  · exact .refl

def isArranged (zeros : Bool) : @& Region → Bool
  | [] => true
  | [0] :: r => zeros && isArranged true r
  | [] :: _ | [2, 2] :: _ => false
  | _ :: r => isArranged false r

def arrange (r : Region) : Region :=
  if isArranged true r then r else
  r.filter isUntouched ++ (nonempty (r.filter (!isUntouched ·))).map oneOfTwos

theorem swaps_arrange (r : Region) : Swaps [r] [arrange r] := by
  unfold arrange; split
  · exact .refl
  refine (Swaps.of_order (filter_append_perm isUntouched r).symm).trans <|
    .trans (.of_nonempty (by simp [nonempty])) <|
    .of_twoTwos ((Paired.refl (fun _ => .inl rfl) _).append (.of_map _ (fun b => ?_) _))
  unfold oneOfTwos; split <;> simp [TwoTwos]

/-- The same tree. If the names below `kept` are the connectors, they also match in both plays. -/
def Equal (kept : Nat) (G H : Position) : Prop :=
  tree G = tree H ∧ (kept = 16 → ∀ misere, Matches misere G H 0)

theorem Equal.trans (a : Equal kept G H) (b : Equal kept H K) : Equal kept G K :=
  ⟨a.1.trans b.1, fun e misere => (a.2 e misere).trans (b.2 e misere)⟩

theorem Equal.of_swaps (h : Swaps G H) : Equal kept G H := ⟨h.tree_eq, fun _ _ => .of_swaps h⟩

theorem Equal.of_rename (faithful : Faithful f (corners G)) (keeps : KeepsBelow kept f) :
    Equal kept G (rename f G) :=
  ⟨(tree_rename faithful).symm, fun e _ => .of_rename faithful (e ▸ keeps)⟩

/-- The names from `kept` on that are met an odd number of times. Nothing rests on it. -/
def unpaired (kept : Nat) (p : Position) : List Nat :=
  let mixed (a : Nat) : UInt64 := let x := a.toUInt64 * 0x9e3779b97f4a7c15; (x ^^^ x >>> 29) * x
  if foldCorners (fun sum a => sum ^^^ if a < kept then 0 else mixed a) 0 p == 0 then [] else
  foldCorners (fun odd a =>
    if a < kept then odd else if has a odd then odd.erase a else a :: odd) [] p

def occurrences (x : Nat) (p : Position) : Nat :=
  foldCorners (fun sum a => if a == x then sum + 1 else sum) 0 p

theorem occurrences_eq : occurrences x p = count x (corners p) := by
  have (l : List Nat) : ∀ n, l.foldl (fun sum a => if a == x then sum + 1 else sum) n =
      n + count x l := by induction l <;> grind
  rw [occurrences, foldCorners_eq, this, Nat.zero_add]

/-- A name that is met once is a `2`. -/
def dropLone (kept : Nat) (p : Position) (x : Nat) : Position :=
  if 3 ≤ x ∧ kept ≤ x ∧ occurrences x p = 1 then replaceShared x 2 p else p

theorem equal_dropLone : Equal kept p (dropLone kept p x) := by
  simp only [dropLone, occurrences_eq, replaceShared_eq]; split
  · exact .of_rename ⟨by grind, by grind⟩ (by unfold KeepsBelow; grind)
  · exact .of_swaps .refl

/-- `kept` is 16 for the side of a lemma, and 3 for a whole position. -/
def simplify (kept : Nat) (p : Position) : Position :=
  let p := tidyAll (fun r => arrange (mergeAll r)) p
  match unpaired kept p with
  | [] => p
  | lone => tidyAll arrange (lone.foldl (dropLone kept) p)

/-- **The simplifications keep the game tree**, and so the outcome in both plays. -/
theorem equal_simplify (kept : Nat) (p : Position) : Equal kept p (simplify kept p) := by
  have first : Equal kept p _ :=
    .of_swaps (swaps_tidy (fun r => (swaps_mergeAll r).trans (swaps_arrange _)) p)
  have lone (l : List Nat) : ∀ q, Equal kept q (l.foldl (dropLone kept) q) := by
    induction l with
    | nil => exact fun _ => .of_swaps .refl
    | cons x l ih => exact fun _ => equal_dropLone.trans (ih _)
  simp only [simplify]; split
  · exact first
  · exact (first.trans (lone _ _)).trans (.of_swaps (swaps_tidy swaps_arrange _))

theorem nim_simplify : nim misere (simplify 3 p) = nim misere p :=
  congrArg (nimber misere) (equal_simplify 3 p).1.symm

theorem matches_simplify : Matches misere G (simplify 16 G) 0 := (equal_simplify 16 G).2 rfl _

end Sprouts
