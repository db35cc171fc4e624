"""What to write for axe's most common rules. Its own text says only which of its checks failed."""

_NAME = "Give it visible text, or an aria-label that says what it {}."
_ONE_LANDMARK = "Keep one {} at the top level of the page, and make the others plain containers."

FIXES = {
    "area-alt": "Give it an alt that says where it leads.",
    "aria-command-name": _NAME.format("does"),
    "aria-dialog-name": "Point the dialog's aria-labelledby at its heading, or give it an aria-label.",
    "aria-hidden-focus": "Remove aria-hidden if it is in use. If it is closed, use inert in its place.",
    "aria-input-field-name": "Point its aria-labelledby at its visible label, or give it an aria-label.",
    "aria-meter-name": "Give it an aria-label that says what it measures.",
    "aria-progressbar-name": "Give it an aria-label that says whose progress it shows.",
    "aria-toggle-field-name": "Point its aria-labelledby at its visible label, or give it an aria-label.",
    "button-name": _NAME.format("does"),
    "definition-list": "Put only <dt> and <dd> in the <dl>, directly or in one <div> for each group.",
    "dlitem": "Put each <dt> and <dd> in a <dl>.",
    "document-title": "Add a <title> that names the page.",
    "empty-heading": "Give the heading text, or take it out.",
    "empty-table-header": "Name the column in its <th>, in visually hidden text if need be, or make it a <td>.",
    "frame-title": "Give the frame a title that says what it holds.",
    "heading-order": "Use the level after that of the heading above it, and set its size with CSS.",
    "html-has-lang": 'Name the page\'s language, as in <html lang="en">.',
    "html-lang-valid": 'Use a BCP 47 language tag, as in <html lang="en">.',
    "image-alt": 'Give it an alt that says what it shows, or alt="" if it is decoration.',
    "image-redundant-alt": 'Set alt="", since the text beside it says the same.',
    "input-button-name": "Give it a value that says what it does.",
    "input-image-alt": "Give it an alt that says what it does.",
    "label": "Give the field a <label> whose for is its id, or an aria-label where no label shows.",
    "landmark-no-duplicate-banner": _ONE_LANDMARK.format("<header>"),
    "landmark-no-duplicate-contentinfo": _ONE_LANDMARK.format("<footer>"),
    "landmark-no-duplicate-main": _ONE_LANDMARK.format("<main>"),
    "landmark-one-main": "Wrap the page's own content in one <main>.",
    "landmark-unique": "Give each landmark of this kind an aria-label of its own.",
    "link-in-text-block": "Underline the link, so that it differs from the text around it by more than colour.",
    "link-name": "Give it visible text, an alt on its image, or an aria-label that says where it leads.",
    "list": "Put only <li> elements directly in the list, and move anything else into one or out of the list.",
    "listitem": "Put the <li> directly in a <ul> or <ol> that keeps its role.",
    "meta-viewport": 'Remove user-scalable=no and maximum-scale from <meta name="viewport">.',
    "nested-interactive": "Put the inner control beside the outer one, not inside it.",
    "page-has-heading-one": "Make the page's title an <h1>.",
    "region": "Put it inside <header>, <nav>, <main>, <aside> or <footer>.",
    "role-img-alt": "Give it an aria-label that says what it shows.",
    "scrollable-region-focusable": (
        'Give the box tabindex="0" and an aria-label. Without a tabindex, Tab stops at it in Chrome and Firefox, '
        "but not in Safari."
    ),
    "select-name": "Give it a <label> whose for is its id, or an aria-label where no label shows.",
    "svg-img-alt": "Give it a <title> or an aria-label that says what it shows.",
    "tabindex": 'Use tabindex="0", and put the element where it belongs in the markup.',
}
