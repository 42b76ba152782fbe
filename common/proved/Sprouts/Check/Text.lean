import Sprouts.Check.Facts
import Sprouts.Check.Notation
/-! Reading lines. As with positions, no proof depends on how they are read. -/
namespace Sprouts

/-- What a line says. -/
inductive Statement
  | fact (misere : Bool) (position : String) (value : Value)
  | lemma (misere : Bool) (left right : String) (heap : Nat)
  | claim (text : String)
  deriving DecidableEq

def nimberLimit := 32

def readNimber (text : String) (start := 0) : Parsed Nat :=
  readNumber text.toUTF8 start text.utf8ByteSize nimberLimit

/-- A fact's value, and whether it is of misère play. -/
def parseValue (text : String) : Parsed (Bool × Value) := do
  if text == "L" || text == "W" then return (true, ⟨text == "L", 0⟩)
  let exact := text.front != '!'
  return (false, ⟨exact, ← readNimber text (if exact then 0 else 1)⟩)

/-- Holds a claim to the strict grammar, of which `readClaim` reads a superset. Returns its play. -/
def validateClaim (words : List String) : Parsed Bool := do
  discard (parsePosition (words.headD "") false)
  match words.tail with
  | ["win"] | ["loss"] => return false
  | ["nimber", k] => readNimber k *> return false
  | ["misere", "win"] | ["misere", "loss"] => return true
  | _ => throw (unreadable "expected win, loss or nimber K")

def parseStatement (misere : Bool) : List String → Parsed Statement
  | "claim" :: words => do
    expect ((← validateClaim words) == misere) "this claim does not belong here"
    return .claim (" ".intercalate words)
  | ["lemma", left, "=", right] => return .lemma misere left right 0
  | ["lemma", left, "=", right, "+", heap] => do
    expect (!misere && heap.startsWith "*") "expected a heap of normal play"
    return .lemma misere left right (← readNimber heap 1)
  | [position, text] => do
    let (play, value) ← parseValue text
    expect (play == misere) "this fact belongs to the other play"
    return .fact misere position value
  | _ => throw (unreadable "expected a fact, a lemma or a claim")

/-- The numbers between two places, each after one space. They are read from the last digit. -/
def parseHints (bytes : ByteArray) (start stop : Nat) : Parsed (List Nat) :=
  go (stop - start) 0 1 []
where
  go : (left number unit : Nat) → List Nat → Parsed (List Nat)
    | 0, _, unit, hints => if unit == 1 then pure hints else throw (unreadable "expected a space")
    | left + 1, number, unit, hints =>
      let c := bytes[start + left]!
      if c == 32 && unit > 1 then go left 0 1 (number :: hints)
      else if 48 ≤ c && c ≤ 57 && unit < 1000000000 then
        go left (number + unit * (c - 48).toNat) (10 * unit) hints
      else throw (unreadable "expected a number")

def parseWords (bytes : ByteArray) (start stop : Nat) : (most : Nat := 9) → Parsed (List String)
  | 0 => throw (unreadable "the line has too many words")
  | most + 1 => do
    let space := findByte bytes (· == 32) start stop
    let some word := String.fromUTF8? (bytes.extract start space)
      | throw (unreadable "expected text")
    if space < stop then (word :: ·) <$> parseWords bytes (space + 1) stop most else return [word]

/-- The words of a line before its ` ;`, and its hints. -/
def parseLine (bytes : ByteArray) (start stop : Nat) : Parsed (List String × List Nat) := do
  let mark := findByte bytes (· == 59) start stop
  expect (mark == stop || (start < mark && bytes[mark - 1]! == 32)) "expected a space before ';'"
  let words ← parseWords bytes start (if mark == stop then stop else mark - 1)
  return (words, ← parseHints bytes (mark + 1) stop)

end Sprouts
