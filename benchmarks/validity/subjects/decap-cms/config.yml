backend: { name: test-repo }
media_folder: uploads
collections:
  - name: events
    label: Events
    label_singular: Event
    folder: events
    create: true
    fields:
      - { name: title, label: Title, widget: string }
      - { name: branch, label: Branch, widget: select, options: [Central, Hillside, Riverside] }
      - { name: body, label: Description, widget: markdown }
