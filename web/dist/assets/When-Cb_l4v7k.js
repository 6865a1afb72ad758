<<<<<<<< HEAD:web/dist/assets/When-9xMVFpo9.js
import{p as e}from"./index-CV6odT0s.js";import{At as t}from"./libraries-KgR4r9o-.js";var n=t();function r({time:t}){return t?n.jsx(`time`,{dateTime:t,title:new Date(t).toLocaleString(),children:e(t)}):`Never`}export{r as t};
========
import{p as e}from"./index-BvcEu5eE.js";import{At as t}from"./libraries-KgR4r9o-.js";var n=t();function r({time:t}){return t?n.jsx(`time`,{dateTime:t,title:new Date(t).toLocaleString(),children:e(t)}):`Never`}export{r as t};
>>>>>>>> 4187165 (fixup! Test the UI in Chromium):web/dist/assets/When-Cb_l4v7k.js
