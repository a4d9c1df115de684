package stuck

import (
	"testing"
	"time"
)

func TestWrong(t *testing.T) { t.Error("got 1, want 2") }

func TestPaused(t *testing.T) { t.Parallel() }

func TestQueue(t *testing.T) {
	t.Run("drains", func(t *testing.T) { time.Sleep(time.Hour) })
}
