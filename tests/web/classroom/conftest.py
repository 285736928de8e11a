import pytest

from tests.web.classroom.room import Room


@pytest.fixture
def room(app, visitor):
    return Room(app, visitor)
