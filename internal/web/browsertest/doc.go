// Package browsertest drives the page in headless Chromium, which it finds on
// the PATH. It is a module of its own, so that users never download chromedp.
//
// With -screenshots DIR the tests also save pictures of the page there.
package browsertest
