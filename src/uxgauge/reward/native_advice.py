"""The fixes for an interface that is not written in CSS, by rule. The scorers' own speak of CSS where that helps."""

FIXES = {
    "small-target": "Enlarge its hit area: in SwiftUI, .frame(minWidth: 44, minHeight: 44).contentShape(.rect).",
    "tiny-text": "Set it in a text style of 11 pt or more, such as .caption2.",
    "missing-name": "Give it an accessibility label.",
    "hidden-from-tree": "Give it an accessibility label, or stop hiding it from assistive technology.",
    "fixed-text-size": "Use the system's text styles, such as .font(.body), or scale the size with @ScaledMetric.",
    "clipped-text": "Let the text wrap within the screen's margins, unless it scrolls sideways on purpose.",
    "truncated-text": "Let it wrap (.lineLimit(nil)) or give it more room, unless the whole text is one tap away.",
    "under-chrome": "Keep it inside the safe area.",
}
