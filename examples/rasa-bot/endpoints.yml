nlu: {url: "http://localhost:8000/rasa/trains", token: YOUR_TAG_KEY}
