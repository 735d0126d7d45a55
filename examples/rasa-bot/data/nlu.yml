version: "3.1"
nlu:
- intent: greet
  examples: |
    - hello
    - hi
    - hey there
    - good morning
    - good evening
    - hi, anyone there?
    - hello there
    - hey
- intent: goodbye
  examples: |
    - bye
    - goodbye
    - see you later
    - that is all, thanks
    - thanks, bye
    - have a nice day
    - I am done
    - good night
- intent: book
  examples: |
    - I want to book a train
    - I need a ticket
    - book me a trip please
    - can I buy a train ticket?
    - a ticket from [London]{"entity": "city", "role": "origin"} to [Leeds]{"entity": "city", "role": "destination"}
    - book a train from [York]{"entity": "city", "role": "origin"} to [Bristol]{"entity": "city", "role": "destination"} tomorrow
    - I need to get to [Glasgow]{"entity": "city", "role": "destination"} from [Manchester]{"entity": "city", "role": "origin"}
    - two tickets to [Cardiff]{"entity": "city", "role": "destination"} on Friday
    - get me to [Edinburgh]{"entity": "city", "role": "destination"}
    - I am leaving from [Bristol]{"entity": "city", "role": "origin"} next Monday
    - a train to [London]{"entity": "city", "role": "destination"} for 3 people
    - I would like to travel from [Leeds]{"entity": "city", "role": "origin"} to [York]{"entity": "city", "role": "destination"} on 4 May
    - find a train out of [Glasgow]{"entity": "city", "role": "origin"}
    - book seats to [Manchester]{"entity": "city", "role": "destination"} leaving from [Cardiff]{"entity": "city", "role": "origin"}
- intent: inform
  examples: |
    - from [Leeds]{"entity": "city", "role": "origin"}
    - from [Edinburgh]{"entity": "city", "role": "origin"} please
    - starting in [London]{"entity": "city", "role": "origin"}
    - to [York]{"entity": "city", "role": "destination"}
    - to [Bristol]{"entity": "city", "role": "destination"} please
    - I am going to [Glasgow]{"entity": "city", "role": "destination"}
    - [Manchester](city)
    - [Cardiff](city)
    - [London](city)
    - [York](city)
    - it is [Leeds](city)
    - [Bristol](city) please
    - tomorrow
    - next Tuesday
    - on 12 June
    - this Saturday please
    - two
    - 4 people
    - just one
    - three of us
- intent: top_up
  examples: |
    - top up my card with £20
    - add 15 pounds to my travel card
    - put £5 on my card
    - I want to top up by 30 pounds
    - load ten pounds onto my railcard
    - please add £12.50 to my balance
    - top up £40
    - increase my credit by 25 pounds
- intent: cancel_booking
  examples: |
    - cancel booking [TR-20417](reference)
    - please cancel [TR-88120](reference)
    - I want to cancel my ticket [TR-10593](reference)
    - call off reservation [TR-55002](reference)
    - drop my booking, it is [TR-73914](reference)
    - I no longer need [TR-46280](reference), cancel it
- intent: faq/hours
  examples: |
    - when are you open?
    - what are your opening hours?
    - what time does the ticket office close?
    - is the office open late?
    - when does the ticket office open?
    - opening times please
- intent: faq/bikes
  examples: |
    - can I bring my bike?
    - are bicycles allowed on the train?
    - is there room for a bicycle?
    - do I pay for my bike?
    - what are the rules on bikes?
    - may I take a folding bike?
- intent: faq/pets
  examples: |
    - can I bring my dog?
    - are pets allowed?
    - may my cat travel with me?
    - do dogs need a ticket?
    - what are the rules on animals?
    - can I take a puppy on board?
- lookup: city
  examples: |
    - Birmingham
    - Bristol
    - Cardiff
    - Edinburgh
    - Glasgow
    - Leeds
    - Liverpool
    - London
    - Manchester
    - Newcastle
    - Oxford
    - York
- synonym: Birmingham
  examples: |
    - Brum
- regex: reference
  examples: |
    - TR-\d{5}
