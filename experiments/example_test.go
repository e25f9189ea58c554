package experiments_test

import (
	"context"
	"fmt"
	"log"

	"github.com/olfsim/olfsim/experiments"
)

func Example() {
	ctx := context.Background()
	task, err := experiments.Source{}.Load(ctx) // the synthetic vowels; set Train for a file
	if err != nil {
		log.Fatal(err)
	}
	points, err := experiments.Grid{"bits": "4..10", "rescale": "none,shift"}.Points()
	if err != nil {
		log.Fatal(err)
	}
	results, err := experiments.Study{Points: points, FirstSeed: 1, Seeds: 8}.Run(ctx, task)
	if err != nil {
		log.Fatal(err)
	}
	best := experiments.FewestBits(results, experiments.MSE, 5).Enough
	fmt.Println(best.Bits, "bits with", best.Rescale)
	// Output: 8 bits with shift
}
