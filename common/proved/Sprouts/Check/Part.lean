import Sprouts.Check.Segment
/-! From the bytes of the hinted form to links. It holds one segment at a time. -/
namespace Sprouts

/-- How far the text has been read. -/
inductive Stage
  | heading
  | claimLine
  | body (claim : String) (misere : Bool) (segment : Segment misere)

def badHeading := unreadable "expected \"sprouts-hints 2\", and then a claim"

/-- The links of whole segments. -/
abbrev Links := { lines // Backed lines }

def Links.add (links : Links) (s : Segment misere) : Links :=
  ⟨s.links ++ links.val, s.backed.append links.property⟩

def Stage.addLine (stage : Stage) (links : Links) (bytes : ByteArray) (start stop : Nat) :
    Parsed (Stage × Links) :=
  match stage, parseLine bytes start stop with
  | .body claim misere s, .ok (["segment"], []) => pure (.body claim misere .start, links.add s)
  | .body claim misere s, line => do
    let (words, hints) ← line
    return (.body claim misere (← s.addLine words hints), links)
  | .heading, .ok (["sprouts-hints", "2"], []) => pure (.claimLine, links)
  | .claimLine, .ok ("claim" :: words, []) =>
    return (.body (" ".intercalate words) (← validateClaim words) .start, links)
  | _, _ => throw badHeading

structure Part where
  name : String
  stage : Stage := .heading
  tally : Tally := {}
  line : Nat := 1
  /-- The part of that line that has arrived. -/
  pending : ByteArray := .empty

namespace Part

def feed : Part → ByteArray → Parsed (Part × Links)
  | ⟨name, stage, tally, line, pending⟩, more =>
    -- Checks the whole lines from `start` on. No line ends before `searched`.
    let rec go (bytes : ByteArray) (stage : Stage) (links : Links) (line start searched : Nat) :
        (fuel : Nat) → Parsed (Part × Links)
      | 0 =>
        let rest := bytes.extract start bytes.size
        pure (⟨name, stage, links.val.foldl .add tally, line, rest⟩, links)
      | fuel + 1 =>
        let stop := findByte bytes (· == 10) searched bytes.size
        if stop ≥ bytes.size then go bytes stage links line start searched 0 else
        match stage.addLine links bytes start stop with
        | .ok (stage, links) => go bytes stage links (line + 1) (stop + 1) (stop + 1) fuel
        | .error refusal => throw { refusal with reason := s!"line {line}: {refusal.reason}" }
    let searched := pending.size
    go (pending ++ more) stage ⟨[], .nil⟩ line 0 searched more.size

def finish (s : Part) : Parsed Links := do
  let (s, links) ← s.feed (if s.pending.isEmpty then .empty else "\n".toUTF8)
  let .body claim _ last := s.stage | throw badHeading
  let ⟨line, read⟩ ← Link.written (.receipt ⟨s.name, claim, last.links.foldl .add s.tally⟩)
  let all := links.add last
  return ⟨line :: all.val, all.property.cons read nofun⟩

def filter : Filter ByteArray where
  State := Part
  start name := { name }
  step s bytes := (s.feed bytes).map fun (s, links) => (s, links.val)
  finish s := s.finish.map (·.val)

theorem backed (h : filter.Gives s bytes lines) : Backed lines := by
  induction h with
  | @finish s _ e =>
    cases done : Part.finish s <;> simp only [filter, done] at e <;> cases e
    exact Subtype.property _
  | @step s piece _ _ _ _ e _ later =>
    cases fed : Part.feed s piece <;> simp only [filter, fed] at e <;> cases e
    exact .append (Subtype.property _) later

end Part
end Sprouts
