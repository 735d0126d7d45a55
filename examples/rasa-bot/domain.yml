version: "3.1"
intents:
- greet
- goodbye
- book
- inform
- top_up
- cancel_booking
- faq
- choose_class  # Only buttons send it.
entities:
- city:
    roles: [origin, destination]
    influence_conversation: false
- reference: {influence_conversation: false}
- class: {influence_conversation: false}
- time: {influence_conversation: false}
- number: {influence_conversation: false}
- amount-of-money: {influence_conversation: false}
slots:
  origin:
    type: text
    influence_conversation: false
    mappings:
    - {type: from_entity, entity: city, role: origin}
    - {type: from_entity, entity: city, conditions: [{active_loop: trip_form, requested_slot: origin}]}
  destination:
    type: text
    influence_conversation: false
    mappings:
    - {type: from_entity, entity: city, role: destination}
    - {type: from_entity, entity: city, conditions: [{active_loop: trip_form, requested_slot: destination}]}
  date:
    type: any
    mappings: [{type: from_entity, entity: time}]
  travellers:
    type: any
    mappings: [{type: from_entity, entity: number, not_intent: cancel_booking}]
  class:
    type: any
    mappings: [{type: from_entity, entity: class}]
  amount:
    type: any
    mappings: [{type: from_entity, entity: amount-of-money}]
  reference:
    type: any
    mappings: [{type: from_entity, entity: reference}]
forms:
  trip_form:
    required_slots: [origin, destination, date, travellers]
responses:
  utter_greet: [{text: "Hello. Where would you like to go?"}]
  utter_goodbye: [{text: Goodbye.}]
  utter_ask_origin: [{text: "Where from?"}]
  utter_ask_destination: [{text: "Where to?"}]
  utter_ask_date: [{text: "On which day?"}]
  utter_ask_travellers: [{text: "For how many?"}]
  utter_offer:
  - text: "{origin} to {destination}, for {travellers}. Which class?"
    buttons:
    - {title: First, payload: '/choose_class{{"class": "first"}}'}
    - {title: Standard, payload: '/choose_class{{"class": "standard"}}'}
  utter_booked: [{text: "Booked, in {class} class."}]
  utter_topped_up: [{text: "I have added {amount} to your card."}]
  utter_cancelled: [{text: "{reference} is cancelled."}]
  utter_rephrase: [{text: "Sorry, I only know about trains."}]
  utter_faq/hours: [{text: The ticket office is open from six to ten.}]
  utter_faq/bikes: [{text: "Bicycles travel free, with a reservation."}]
  utter_faq/pets: [{text: You may bring two small animals.}]
