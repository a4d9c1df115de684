package worker

import (
	"testing"
	"time"
)

func TestWrong(t *testing.T) { t.Error("got 1, want 2") }

func TestSpawns(t *testing.T) {
	t.Parallel()
	go func() {
		time.Sleep(50 * time.Millisecond)
		var counts map[string]int
		counts["x"]++
	}()
	time.Sleep(time.Hour)
}

func TestBystander(t *testing.T) {
	t.Parallel()
	time.Sleep(10 * time.Millisecond)
	t.Log("only watching")
	time.Sleep(time.Hour)
}
