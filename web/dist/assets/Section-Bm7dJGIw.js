<<<<<<<< HEAD:web/dist/assets/Section-Bs6e0LPJ.js
import{Rt as e}from"./libraries-DY9LSq4Q.js";var t=e();function n({title:e,description:n,actions:r,children:i}){return t.jsxs(`section`,{className:`section`,children:[t.jsxs(`header`,{children:[t.jsxs(`div`,{children:[t.jsx(`h2`,{children:e}),n&&t.jsx(`p`,{className:`dim small break`,children:n})]}),r]}),i]})}export{n as t};
========
import{Pt as e}from"./libraries-BvA4-NpL.js";var t=e();function n({title:e,description:n,actions:r,children:i}){return t.jsxs(`section`,{className:`section`,children:[t.jsxs(`header`,{children:[t.jsxs(`div`,{children:[t.jsx(`h2`,{children:e}),n&&t.jsx(`p`,{className:`dim small break`,children:n})]}),r]}),i]})}export{n as t};
>>>>>>>> 90f2579 (Manage upstreams and members in the UI):web/dist/assets/Section-Bm7dJGIw.js
