/** The game icons that a GM can pick for a token or a prop. The build ships each of them. */

export const LIKENESSES = {
  creatures:
    "person swordman brute hood archer king queen-crown monk-face wizard-face witch-face dwarf-face woman-elf-face goblin-head orc-head troll ogre skeleton ghost spectre vampire-dracula werewolf imp-laugh golem-head dragon-head hydra minotaur medusa-head griffin-symbol spider-alt snake rat bat bear-head boar lion horse-head crow-dive giant-squid slime".split(
      " ",
    ),
  things:
    "chest barrel wooden-crate table bed bookshelf campfire torch cauldron anvil ionic-column stone-pile pine-tree oak well tombstone sarcophagus wolf-trap stairs ladder key crowned-skull".split(
      " ",
    ),
};
