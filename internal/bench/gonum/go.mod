module example.com/muster/internal/bench/gonum

go 1.26.0

replace example.com/muster => ../../..

require (
	example.com/muster v0.0.0-00010101000000-000000000000
	gonum.org/v1/gonum v0.18.0
)

require (
	github.com/klauspost/compress v1.21.0 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)
