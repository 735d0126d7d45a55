nlu: {url: "http://localhost:8000/rasa/trains", token: "${SLOTSMITH_TAG_KEY}"}
