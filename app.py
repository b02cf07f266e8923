"""`app` is for `flask run` and WSGI servers. `python app.py` serves it."""

from searchscope.app import create_app
from searchscope.cli import main

app = create_app()

if __name__ == "__main__":
    main()
