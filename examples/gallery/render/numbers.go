package main

import (
	"fmt"
	"math"
	"os"
	"text/tabwriter"

	"github.com/shadergen/shadergen/examples/internal/catalog"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
)

// tabulate prints a few numbers of each computation, as dev gives them, as the
// shaders' Go functions do, and as a plain loop does. It compares all of them.
func tabulate(dev device.Device, computations []catalog.Computation) error {
	if len(computations) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	defer table.Flush()

	devices, heading := []device.Device{dev}, "Go function"
	if _, ok := dev.(*cpu.Device); !ok {
		devices, heading = append(devices, &cpu.Device{}), "Vulkan\tGo function"
	}
	fmt.Fprintf(table, "\n\t\t%s\tplain loop\n", heading)

	compared := 0
	for _, c := range computations {
		want := c.Plain()
		var columns [][]float64
		for _, d := range devices {
			got, err := c.Run(d)
			if err == nil {
				err = c.Compare(got, want)
			}
			if err != nil {
				return fmt.Errorf("on %s: %w", d.Name(), err)
			}
			columns = append(columns, got)
		}
		columns = append(columns, want)
		compared += len(want)

		for _, mark := range c.Landmarks {
			fmt.Fprintf(table, "%s\t%s", c.Name, mark.Label)
			for _, column := range columns {
				fmt.Fprintf(table, "\t%s", format(column[mark.Index]))
			}
			fmt.Fprintln(table)
		}
	}
	fmt.Fprintf(table, "All %d numbers agree.\n", compared)
	return nil
}

func format(x float64) string {
	if x == math.Trunc(x) {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.6f", x)
}
