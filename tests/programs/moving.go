// SPDX-License-Identifier: GPL-2.0-or-later

// Recursions whose stacks the runtime copies as they grow, in many goroutines at once.
package main

import (
	"fmt"
	"runtime"
	"sync"
)

type walker struct{}

//go:noinline
func descends(depth int) int {
	var frame [20]int
	frame[depth%20] = depth
	if depth == 0 {
		return 0
	}
	return descends(depth-1) + frame[3]
}

//go:noinline
func (w *walker) collects(depth int) int {
	var frame [20]int
	frame[depth%20] = depth
	if depth == 0 {
		runtime.GC()
		return 0
	}
	return w.collects(depth-1) + frame[3]
}

func main() {
	fmt.Println(descends(20000))
	var group sync.WaitGroup
	for i := 0; i < 16; i++ {
		group.Add(1)
		go func() {
			defer group.Done()
			new(walker).collects(499)
		}()
	}
	group.Wait()
}
