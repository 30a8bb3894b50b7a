// The events that the client's modules send to each other through the window.

interface WindowEventMap {
  /** The player on this device has signed out or been replaced. `revoked`: the server ended it. */
  sessionend: CustomEvent<{ player: Api.Me; revoked: boolean }>;
  /** Anything about the session has changed, the player's name included. */
  sessionchange: Event;
}
