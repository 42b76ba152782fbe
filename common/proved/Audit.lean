import Main
/-! Prints the theorem, and the axioms that it and the whole program rest on. -/
open Sprouts

#check check_sound
#print Sound
#print axioms check_sound
#print axioms main
