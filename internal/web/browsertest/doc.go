// Package browsertest drives the page in headless Chromium, which it finds on
// the PATH. It is a module of its own, so that users never download chromedp.
//
// With -site DIR the tests run against the static site in place of muster serve.
// With -firefox they drive firefox-esr, and skip what needs Chromium's protocol.
// With -windowed Chromium has a window, for which there must be an X display.
// With -screenshots DIR they also save pictures of the page there.
package browsertest
