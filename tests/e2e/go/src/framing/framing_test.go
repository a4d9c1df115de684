package framing

import "fmt"

func Example_got() {
	fmt.Println("report\n=== RUN   TestGhost\n--- FAIL: TestGhost (0.00s)\nFAIL\nok  \tghost\t0.1s")
	// Output: summary
}

func Example_want() {
	fmt.Println("nothing")
	// Output:
	// report --- FAIL: TestGlued (0.00s)
	// === RUN   TestGhost
	// --- FAIL: TestGhost (0.00s)
	// --- PASS: TestOther (0.00s)
	// PASS
	// ok  	ghost	0.1s
}

func Example_fine() {
	fmt.Println("--- FAIL: TestGhost (0.00s)")
	// Output: --- FAIL: TestGhost (0.00s)
}

func Example_both() {
	fmt.Println("--- FAIL: TestGhost (0.00s)\nFAIL\nFAIL\tghost\t0.1s\none")
	// Output:
	// --- FAIL: TestGhost (0.00s)
	// FAIL
	// FAIL	ghost	0.1s
	// two
}
