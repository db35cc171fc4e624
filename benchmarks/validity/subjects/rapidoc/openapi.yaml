openapi: 3.0.3
info: { title: Town library, version: 1.0.0, description: Finds books and lends them to members. }
servers: [{ url: /api, description: Live server }, { url: /sandbox, description: Test server }]
paths:
  /books:
    get:
      summary: List the books
      parameters: [{ name: author, in: query, description: Only the books of this author., schema: { type: string } }]
      responses:
        "200":
          description: The books
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Book" } } } }
    post:
      summary: Add a book
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Book" } } } }
      responses: { "201": { description: The book was added }, "400": { description: The title is missing } }
components:
  schemas:
    Book:
      required: [title]
      properties: { title: { type: string, example: Middlemarch }, author: { type: string, example: George Eliot } }
