// Who is using the page, and what they may do. The page only hides things; it is the server that refuses.

import { json } from "./server.js";

class User {
  name = null;
  role = null;
  permissions = [];

  may(permission) {
    return this.permissions.includes(permission);
  }

  // An element with `data-needs="annotate"` is shown only to users with that permission: see user.css.
  async load() {
    Object.assign(this, await json("me"));
    document.documentElement.dataset.may = this.permissions.join(" ");
  }
}

export const user = new User();
