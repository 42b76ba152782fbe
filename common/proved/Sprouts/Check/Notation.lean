import Sprouts.Check.Hints
/-!
# Reading positions

No proof depends on this file. Whatever a line is taken to say, that is what gets proved, and only
the claim is read by the definition in `Rules.lean`. The grammar is that of the C++ kernel.
-/
namespace Sprouts

abbrev Parsed := Except Refusal

@[inline] def expect (holds : Bool) (problem : String) : Parsed Unit :=
  if holds then pure () else throw (unreadable problem)

/-- The first place from `i` on whose byte passes the test, or else `stop`. -/
@[specialize] def findByte (bytes : @& ByteArray) (test : UInt8 → Bool) (i stop : Nat) : Nat :=
  if i < stop && !test bytes[i]! then findByte bytes test (i + 1) stop else i
termination_by stop - i
decreasing_by grind

@[inline] def isDigit (c : UInt8) : Bool := 48 ≤ c && c ≤ 57

def readNumber (bytes : @& ByteArray) (start stop limit : Nat) : Parsed Nat := do
  expect (start < stop && findByte bytes (!isDigit ·) start stop == stop) "expected a number"
  expect (start + 1 == stop || bytes[start]! != 48) "a number begins with 0"
  let number := bytes.foldl (fun n c => min limit (10 * n + (c - 48).toNat)) 0 start stop
  expect (number < limit) "a number is too large"
  return number

def mostCorners := 2000

/-- The corners that are letters, the latest first. A letter's second corner has no region. -/
inductive Letters
  | nil
  | first (label name region : Nat) (rest : Letters)
  | second (label : Nat) (rest : Letters)

def Letters.find (label : Nat) : @& Letters → Letters
  | .nil => .nil
  | l@(.first other _ _ rest) | l@(.second other rest) =>
    if other == label then l else rest.find label

/-- A position that is being read. Its lists are kept backwards. -/
structure Reading where
  regions : Position := []
  boundaries : Region := []
  spots : Boundary := []
  size : Nat := 0
  region : Nat := 0
  nextName : Nat := 16
  capitals : Letters := .nil
  smalls : Letters := .nil
  /-- Of the letters that have been met once: how many capitals, and the small letters' names. -/
  openCapitals : Nat := 0
  openSmalls : List Nat := []
  /-- The first fault. To throw it at once would take an allocation for every character. -/
  problem : Option String := none

namespace Reading

def fail (s : Reading) (problem : String) : Reading := { s with problem := s.problem.or problem }

@[inline] def add (s : Reading) (spot : Nat) : Reading :=
  { s with spots := spot :: s.spots, size := s.size + 1 }

/-- A capital is in two regions of one land. -/
def addCapital (s : Reading) (label : Nat) : Reading :=
  match s.capitals.find label with
  | .nil => add (spot := s.nextName) { s with
    capitals := .first label s.nextName s.region s.capitals
    nextName := s.nextName + 1, openCapitals := s.openCapitals + 1 }
  | .first _ name region _ =>
    if region == s.region then s.fail "a capital is twice in one region" else
    add { s with capitals := .second label s.capitals, openCapitals := s.openCapitals - 1 } name
  | .second .. => s.fail "a letter occurs more than twice"

/-- A small letter is twice on one boundary. -/
def addSmall (s : Reading) (label : Nat) : Reading :=
  match s.smalls.find label with
  | .nil => add (spot := s.nextName) { s with
    smalls := .first label s.nextName 0 s.smalls
    nextName := s.nextName + 1, openSmalls := s.nextName :: s.openSmalls }
  | .first _ name _ _ =>
    if s.openSmalls.headD 0 != name then s.fail "two pairs of small letters cross" else
    add { s with smalls := .second label s.smalls, openSmalls := s.openSmalls.tail } name
  | .second .. => s.fail "a letter occurs more than twice"

def endBoundary (s : Reading) : Reading :=
  if s.spots.isEmpty then s.fail "a separator has nothing to part" else
  if s.spots.length > 1 && has 0 s.spots then s.fail "a 0 must be alone on its boundary" else
  if !s.openSmalls.isEmpty then s.fail "a letter occurs only once" else
  { s with boundaries := s.spots.reverse :: s.boundaries, spots := [], smalls := .nil }

def endRegion (s : Reading) : Reading :=
  let s := s.endBoundary
  { s with regions := s.boundaries.reverse :: s.regions, boundaries := [], region := s.region + 1 }

def endLand (s : Reading) : Reading :=
  if s.openCapitals > 0 then s.fail "a letter occurs only once" else
  endRegion { s with capitals := .nil }

def addUntouched (s : Reading) (count : Nat) : Reading :=
  if count == 0 then s.fail "a 0 must be alone on its boundary" else
  let boundaries := Nat.repeat ([0] :: ·) (count - 1) s.boundaries
  add { s with boundaries, size := s.size + count - 1 } 0

/-- Reads one land, from `i` to `stop`. `connectors` are the capitals that stand for those. -/
def land (text : @& ByteArray) (connectors : @& List Nat) (stop : Nat) (s : Reading) (i : Nat) :
    (fuel : Nat) → Reading
  | 0 => s.endLand
  | fuel + 1 =>
    if i ≥ stop || s.size > mostCorners then s.endLand else
    let c := Char.ofUInt8 text[i]!
    let next (s : Reading) := land text connectors stop s (i + 1) fuel
    if c == '.' then next s.endBoundary
    else if c == '|' then next s.endRegion
    else if c == '0' && i + 1 < stop && text[i + 1]! == '*'.toUInt8 then
      let after := findByte text (!isDigit ·) (i + 2) stop
      match readNumber text (i + 2) after mostCorners with
      | .ok count => land text connectors stop (s.addUntouched count) after fuel
      | .error refusal => s.fail refusal.reason
    else if '0' ≤ c && c ≤ '2' then next (s.add (c.toNat - 48))
    else if has c.toNat connectors then next (s.add (3 + c.toNat - 65))
    else if 'A' ≤ c && c < 'Z' then next (s.addCapital c.toNat)
    else if 'a' ≤ c && c < 'm' then next (s.addSmall c.toNat)
    else if c != 'Z' && c != 'm' then s.fail "a character is not part of a position" else
      let close := findByte text (· == ')'.toUInt8) i stop
      let bracketed := close < stop && text[i + 1]! == '('.toUInt8
      match bracketed, readNumber text (i + 2) close mostCorners with
      | true, .ok number =>
        let s := if c == 'Z' then s.addCapital (128 + number) else s.addSmall (128 + number)
        land text connectors stop s (close + 1) fuel
      | _, _ => s.fail "expected a number in brackets"

end Reading

/-- Only the side of a lemma is a `group`, and may have connectors. -/
def parsePosition (position : String) (group : Bool) : Parsed Position := do
  if position == "!" then return []
  let text := position.toUTF8
  let mut s : Reading := {}
  let mut used : List Nat := []
  let mut start := 0
  for _ in [0:text.size + 1] do
    let stop := findByte text (· == '+'.toUInt8) start text.size
    let capitals := if group then (text.extract start stop).toList.map (·.toNat) else []
    let connectors := capitals.filter fun c => 65 ≤ c && c ≤ 77 && capitals.count c == 1
    expect (connectors.all (!has · used)) "a connector occurs twice"
    used := connectors ++ used
    s := s.land text connectors stop start (stop - start)
    expect (s.size ≤ mostCorners) "the position has over 2,000 corners"
    if let some problem := s.problem then throw (unreadable problem)
    if stop = text.size then break
    start := stop + 1
  return s.regions.reverse

end Sprouts
