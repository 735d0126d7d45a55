"""Connections that close after one request, as nginx's and urllib's do."""

import json
import socket
from http.client import HTTPResponse

import pytest

LAST_REQUESTS = ["HTTP/1.0", "HTTP/1.1\r\nConnection: close"]


def begun(server, version, size):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(f"POST /tag {version}\r\nContent-Length: {size}\r\n\r\n".encode())
    return connection


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response, json.load(response)


@pytest.mark.parametrize("version", LAST_REQUESTS)
def test_a_client_that_is_refused_early_may_finish_sending(server, version):
    with begun(server, version, 20_000_000) as connection:
        assert answer(connection)[1]["code"] == "body_too_large"
        connection.sendall(b" " * 20_000_000)
        assert connection.recv(100) == b""


@pytest.mark.parametrize("version", LAST_REQUESTS)
def test_the_connection_closes_after_its_answer(server, version):
    body = b'{"domain": "builtin.values", "text": "7"}'
    with begun(server, version, len(body)) as connection:
        connection.sendall(body)
        response, tagged = answer(connection)
        assert tagged["slots"] and response.headers["connection"] == "close"
        assert connection.recv(100) == b""
