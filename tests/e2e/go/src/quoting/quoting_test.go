package quoting

import (
	"fmt"
	"testing"
)

func TestRun(t *testing.T) {
	fmt.Print("=== RUN   TestInner\n--- FAIL: TestInner (0.00s)\nFAIL\nFAIL\texample.com/inner\t0.002s\nFAIL\n")
}

func TestTerse(t *testing.T) {
	t.Run("one", func(t *testing.T) { fmt.Print("--- FAIL: TestInner (0.00s)\n    x_test.go:1: no\nFAIL\n") })
	t.Run("two", func(t *testing.T) { fmt.Print("ok  \texample.com/inner\t0.002s\nPASS\n") })
}

func TestSelf(t *testing.T) {
	t.Log("the child said:\n--- FAIL: TestSelf (0.00s)\nFAIL")
	t.Log("and: --- FAIL: TestSelf (0.00s)")
	fmt.Println(`{"Action":"fail","Package":"example.com/inner","Test":"TestEvent"}`)
	fmt.Println("BenchmarkQuoted-2 \t 100\t 5.0 ns/op")
	fmt.Print("panic: only words\n\ngoroutine 1 [running]:\n")
}
