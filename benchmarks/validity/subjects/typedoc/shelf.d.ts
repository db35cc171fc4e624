/** A book that members can borrow. */
export interface Book {
  title: string;
  author: string;
}

/** Keeps books in order, and knows which of them are on loan. */
export class Shelf {
  constructor(books: Book[]);
  /** The books that are not on loan. */
  readonly books: Book[];
  /**
   * Lends a book to a member.
   * @param days - How long the member may keep it.
   * @returns The day on which it is due.
   */
  lendBook(book: Book, days?: number): Date;
}
