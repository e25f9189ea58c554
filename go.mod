module github.com/olfsim/olfsim

go 1.26.0

require (
	github.com/chewxy/math32 v1.12.0
	github.com/mmcloughlin/avo v0.6.0
	golang.org/x/sys v0.50.0
)

require (
	golang.org/x/mod v0.42.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.52.0 // indirect
	pgregory.net/rapid v1.3.0 // indirect
)
