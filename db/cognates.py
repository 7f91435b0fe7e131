"""The cognate model that users have chosen for two languages."""

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from core.cognates.models import DEFAULT
from db.base import Base
from db.store import Store


class ChosenModelRow(Base):
    __tablename__ = "chosen_models"

    languages: Mapped[str] = mapped_column(primary_key=True)
    model: Mapped[str]


def choose_model(store: Store, a: str, b: str, model: str) -> None:
    with store.writing() as session:
        session.merge(ChosenModelRow(languages=_key(a, b), model=model))


def chosen_model(store: Store, a: str, b: str) -> str:
    with store.reading() as session:
        query = select(ChosenModelRow.model).filter_by(languages=_key(a, b))
        return session.scalar(query) or DEFAULT


def _key(a: str, b: str) -> str:
    return " ".join(sorted((a, b)))
