<<<<<<<< HEAD:web/dist/assets/undo-2-CrWgbIdk.js
import{F as e}from"./libraries-DY9LSq4Q.js";var t={name:`undo-2`,size:24,node:[[`path`,{d:`M9 14 4 9l5-5`,key:`102s5s`}],[`path`,{d:`M4 9h10.5a5.5 5.5 0 0 1 5.5 5.5 5.5 5.5 0 0 1-5.5 5.5H11`,key:`1hiwst`}]]};t.node;var n=e(t);export{n as t};
========
import{N as e}from"./libraries-BvA4-NpL.js";var t={name:`undo-2`,size:24,node:[[`path`,{d:`M9 14 4 9l5-5`,key:`102s5s`}],[`path`,{d:`M4 9h10.5a5.5 5.5 0 0 1 5.5 5.5 5.5 5.5 0 0 1-5.5 5.5H11`,key:`1hiwst`}]]};t.node;var n=e(t);export{n as t};
>>>>>>>> 90f2579 (Manage upstreams and members in the UI):web/dist/assets/undo-2-Cxp6SzdG.js
