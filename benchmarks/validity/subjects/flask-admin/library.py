from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
app.config.update(SQLALCHEMY_DATABASE_URI="sqlite://", SECRET_KEY="only for the benchmark")
db = SQLAlchemy(app)


class Book(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    title = db.Column(db.String(80), nullable=False)
    author = db.Column(db.String(80))
    on_loan = db.Column(db.Boolean, default=False)


class Books(ModelView):
    create_modal = can_export = True
    column_filters = column_searchable_list = ("title", "author")


Admin(app, name="Town library", url="/").add_view(Books(Book, db.session))
with app.app_context():
    db.create_all()
    db.session.add_all([Book(title="Middlemarch", author="George Eliot"), Book(title="Emma", author="Jane Austen")])
    db.session.commit()
