"""A web service that answers with the records of `spacy absa analyze`.

pip install fastapi uvicorn
uvicorn service:app --app-dir examples
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Lock
from typing import Annotated, Any

import spacy
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from spacy_absa.analysis import to_record

# FastAPI answers in many threads, and a pipeline runs one call at a time.
pipeline_lock = Lock()


class Reviews(BaseModel):
    texts: list[Annotated[str, Field(max_length=10_000)]] = Field(max_length=64)


@asynccontextmanager
async def load_pipeline(app: FastAPI) -> AsyncIterator[None]:
    app.state.nlp = spacy.load("absa_bisyn")
    yield


app = FastAPI(lifespan=load_pipeline)


@app.post("/analyze")
def analyze(reviews: Reviews) -> list[dict[str, Any]]:
    # The memory zone forgets the request's words afterwards, so the vocabulary does not grow for ever.
    with pipeline_lock, app.state.nlp.memory_zone():
        return [to_record(doc, row=row) for row, doc in enumerate(app.state.nlp.pipe(reviews.texts), 1)]


@app.exception_handler(RequestValidationError)
def refuse(request: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own answer repeats the input, which fails if that holds half an emoji."""
    return JSONResponse(
        {"detail": [{"loc": each["loc"], "msg": each["msg"]} for each in error.errors()]}, 422
    )
