storage: ./storage
auth:
  htpasswd:
    file: ./htpasswd
web:
  gravatar: false
packages:
  "**":
    access: $all
