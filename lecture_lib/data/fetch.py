"""Download every corpus ahead of time: `python -m lecture_lib.data.fetch`."""

from lecture_lib.data.corpora import CorpusUnavailable, fetch_all

if __name__ == "__main__":
    try:
        print(*fetch_all(), sep="\n")
    except CorpusUnavailable as problem:
        raise SystemExit(str(problem)) from None
