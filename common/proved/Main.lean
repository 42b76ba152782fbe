import Release
import Sprouts.Checker

def main := Sprouts.Checker.main Sprouts.checker Sprouts.release
