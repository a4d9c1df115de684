package tree

import (
	"fmt"
	"testing"
)

func spin(b *testing.B) {
	for range b.N {
	}
}

func BenchmarkTop(b *testing.B) { spin(b) }

func BenchmarkDots(b *testing.B) { fmt.Print("."); spin(b) }

func BenchmarkTree(b *testing.B) {
	b.Log("tree is planted")
	b.Run("size-10", spin)
	b.Run("deep", func(b *testing.B) {
		b.Run("fine", spin)
		b.Run("broken", func(b *testing.B) { b.Fatal("leaf is missing") })
	})
	b.Run("skipped", func(b *testing.B) { b.Skip("not today") })
}
