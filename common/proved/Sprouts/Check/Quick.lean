import Sprouts.Game.Corners
/-! Allocation takes most of the checker's time. These equal plain functions, and do less of it. -/
namespace Sprouts
open List

@[inline] def foldCorners (f : β → Nat → β) (start : β) (p : Position) : β :=
  p.foldl (fun s r => r.foldl (fun s b => b.foldl f s) s) start

theorem foldCorners_eq : foldCorners f start p = (corners p).foldl f start := by
  simp [foldCorners, corners, foldl_flatten]

@[inline] def allCorners (test : Nat → Bool) (p : Position) : Bool := p.all (·.all (·.all test))

theorem allCorners_iff : allCorners test p ↔ ∀ a ∈ corners p, test a := by
  rw [← all_eq_true]; simp only [allCorners, corners, all_flatten]

/-- A bound on the names, that is above the connectors too. -/
def nameBound (p : Position) : Nat := max 16 (foldCorners max 2 p + 1)

theorem nameBound_eq : nameBound p = max 16 (fresh p) := by rw [nameBound, foldCorners_eq, fresh]

def has (x : Nat) : @& List Nat → Bool
  | [] => false
  | a :: l => a == x || has x l

theorem has_iff : has x l ↔ x ∈ l := by induction l <;> grind [has]

def countLives : @& List Nat → Nat
  | [] => 0
  | x :: t => (if x < 3 then 3 - x else if has x t then 0 else 1) + countLives t

theorem countLives_eq : countLives l = lives l := by
  induction l <;> simp [countLives, lives, has_iff, *]

/-- The library's `++` makes two passes, to spare the stack. These lists are short. -/
def glue : List α → List α → List α
  | [], k => k
  | a :: l, k => a :: glue l k

theorem glue_eq : glue l k = l ++ k := by induction l <;> simp [glue, *]

def flat : Region → List Nat
  | [] => []
  | [b] => b
  | b :: r => b ++ flat r

theorem flat_eq : flat r = r.flatten := by fun_induction flat r <;> simp_all

def size (r : Region) : Nat := r.foldl (fun n b => n + b.length) 0

/-- A boundary without names is shared, not copied. -/
@[inline] def renameNames (f : Nat → Nat) (p : Position) : Position :=
  p.map (·.map fun b => if b.all (· < 3) then b else b.map f)

theorem renameNames_eq (plain : ∀ a < 3, f a = a) : renameNames f p = rename f p :=
  boundaries_congr fun b _ => by
    split
    · exact ((map_congr_left (g := id) fun a m => plain a (by simp_all)).trans (map_id b)).symm
    · rfl

/-- Changes the boundaries that have the spot. All else is shared, not copied. -/
@[specialize] def changeWith (x : Nat) (f : Boundary → Boundary) : Position → Position
  | [] => []
  | r :: p => (if r.any (has x) then within r else r) :: changeWith x f p
where
  @[specialize] within : Region → Region
    | [] => []
    | b :: r => (if has x b then f b else b) :: within r

theorem changeWith_eq (same : ∀ b, x ∉ b → f b = b) : changeWith x f p = p.map (·.map f) := by
  have within r : changeWith.within x f r = r.map f := by
    induction r <;> grind [changeWith.within, has_iff]
  have without (r : Region) (h : ¬ r.any (has x)) : r.map f = r := by
    induction r <;> grind [has_iff]
  induction p with
  | nil => rfl
  | cons r p ih => rw [changeWith, ih, within, map_cons]; grind

def eraseName (x : Nat) : Boundary → Boundary
  | [] => []
  | a :: b => if a = x then eraseName x b else a :: eraseName x b

def eraseShared (x : Nat) (p : Position) : Position :=
  if x < 3 then p else changeWith x (eraseName x) p

theorem eraseShared_eq : eraseShared x p = eraseEverywhere x p := by
  unfold eraseShared; split
  · exact (eraseEverywhere_eq_self (.inl ‹_›)).symm
  have : eraseName x = erase x := funext fun b => by induction b <;> grind [eraseName, erase]
  exact this ▸ changeWith_eq fun _ h => erase_eq_self (.inr h)

def replaceShared (x y : Nat) (p : Position) : Position :=
  changeWith x (·.map fun a => if a = x then y else a) p

theorem replaceShared_eq : replaceShared x y p = rename (fun a => if a = x then y else a) p :=
  changeWith_eq fun b _ => (map_congr_left (g := id) (by grind)).trans (map_id b)

def front : Nat → List α → List α
  | i + 1, a :: l => a :: front i l
  | _, _ => []

theorem front_eq : front i l = l.take i := by
  induction l generalizing i <;> cases i <;> simp [front, *]

/-- Leaves an empty list in place `i`. -/
def blank : Nat → List (List α) → List (List α)
  | _, [] => []
  | 0, _ :: l => [] :: l
  | i + 1, a :: l => a :: blank i l

def itemOrEmpty : Nat → @& List (List α) → List α
  | _, [] => []
  | 0, a :: _ => a
  | i + 1, _ :: l => itemOrEmpty i l

theorem blank_eq {l : List (List α)} (h : (itemOrEmpty i l).isEmpty = false) :
    ∃ before after, l = before ++ itemOrEmpty i l :: after ∧ blank i l = before ++ [] :: after := by
  fun_induction blank i l with
  | case1 => simp [itemOrEmpty] at h
  | case2 a l => exact ⟨[], l, rfl, rfl⟩
  | case3 i a l ih =>
    obtain ⟨u, v, e, f⟩ := ih h
    exact ⟨a :: u, v, congrArg _ e, by rw [f]; rfl⟩

end Sprouts
