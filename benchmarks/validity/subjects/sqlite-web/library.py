import sqlite3
from contextlib import closing

LOANS = [("Middlemarch", "George Eliot", "2026-05-04"), ("Kindred", "Octavia Butler", None)]

with closing(sqlite3.connect("library.db")) as database, database:
    database.execute("drop table if exists loans")
    database.execute("create table loans (id integer primary key, title text not null, author text, due date)")
    database.execute("create index if not exists by_title on loans (title)")
    database.executemany("insert into loans (title, author, due) values (?, ?, ?)", LOANS)
