from tests.coaching.alien_transmission import AlienTransmission
from tests.coaching.dangerous_planet import DangerousPlanet
from tests.coaching.insecta import Insecta

CHECKERS = {"dangerous-planet": DangerousPlanet, "insecta": Insecta, "alien-transmission": AlienTransmission}


def false_sentences(position, advice):
    return list(CHECKERS[position.game](position, advice).false_sentences())
