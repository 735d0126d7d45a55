version: "3.1"
rules:
- rule: greet
  steps:
  - intent: greet
  - action: utter_greet
- rule: say goodbye
  steps:
  - intent: goodbye
  - action: utter_goodbye
- rule: answer a question
  steps:
  - intent: faq
  - action: utter_faq
- rule: fall back
  steps:
  - intent: nlu_fallback
  - action: utter_rephrase
- rule: top up
  steps:
  - intent: top_up
  - action: utter_topped_up
- rule: cancel
  steps:
  - intent: cancel_booking
  - action: utter_cancelled
- rule: take the class
  steps:
  - intent: choose_class
  - action: utter_booked
- rule: start the form
  steps:
  - intent: book
  - action: trip_form
  - active_loop: trip_form
- rule: end the form
  condition:
  - active_loop: trip_form
  steps:
  - action: trip_form
  - active_loop: null
  - slot_was_set:
    - requested_slot: null
  - action: utter_offer
