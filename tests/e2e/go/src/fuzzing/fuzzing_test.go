package fuzzing

import "testing"

func FuzzLength(f *testing.F) {
	f.Add("a")
	f.Fuzz(func(t *testing.T, s string) {
		if len(s) > 3 {
			t.Errorf("long input was accepted")
		}
	})
}
