// Package slice has what the standard package slices lacks.
package slice

// Map returns what f gives for each item. The result is never nil, and so is never null in JSON.
func Map[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
